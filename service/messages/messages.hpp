// Puts messages into words. Every sentence a person reads is in catalogue/LANGUAGE/*.yml.
//
// A catalogue file maps keys to Markdown. A placeholder says how its argument is kept harmless:
//   {x}        text, with markup, mentions and references disarmed
//   {x:code}   inline code
//   {x:codes}  one item a line, shown as a list of inline code within the sentence
//   {x:keys}   one catalogue key a line, worded with the same arguments and joined as a list
//   {x:user}   a mention of a login; {x:users} takes one a line
//   {x:ref}    an issue or pull request: 12 or owner/repo#12; {x:refs} takes one a line
//   {x:url}    an http or https address, safe as a link's target
//   {x:raw}    Markdown that docent rendered itself, or that a maintainer configured
// `{{` and `}}` are literal braces.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "service/messages/markup.hpp"

namespace docent::messages {

using checks::Excerpt;
using checks::Message;

/// Codes such as "en" and "zh", in the order they are shown.
using Languages = std::vector<std::string>;

[[nodiscard]] Languages known_languages();

/// A paragraph in each language, then the excerpts once.
[[nodiscard]] std::string markdown(const Message& message, const Languages& languages);
/// All languages on one line, separated by " / ", for titles, labels and table cells. No excerpts.
[[nodiscard]] std::string markdown_line(const Message& message, const Languages& languages);
/// For a terminal, a log or JSON: no control characters, and no markup but backticks around code.
/// Excerpts follow, indented.
[[nodiscard]] std::string plain(const Message& message, std::string_view language = "en");
/// Like `markdown_line`, for places where GitHub renders no Markdown, such as a check run's title.
[[nodiscard]] std::string plain_line(const Message& message, const Languages& languages);

/// Whether a stranger may choose all of it: it is short, and would mention, link and refer to nothing.
[[nodiscard]] bool is_inert(const Message& message);

}  // namespace docent::messages
