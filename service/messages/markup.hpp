// Puts anyone's text into Markdown so that it stays text: it closes no fence, mentions nobody, refers to no
// issue, and holds nothing that reads as HTML or as one of docent's `<!-- docent` markers.
#pragma once

#include <string>
#include <string_view>

namespace docent::messages {

/// Valid UTF-8 with LF line ends. Control characters other than LF and tab become visible signs.
[[nodiscard]] std::string printable(std::string_view text);

/// A fenced block that `text` cannot close. It has no final line end.
[[nodiscard]] std::string fenced(std::string_view text, std::string_view syntax = "text");
/// Whether `fenced` holds exactly `text`. A suggestion must, since GitHub commits what it holds.
[[nodiscard]] bool fences_verbatim(std::string_view text);

[[nodiscard]] std::string inline_code(std::string_view text);
/// Inline code that also holds within a table's cell, where a bare `|` would end it.
[[nodiscard]] std::string cell_code(std::string_view text);
/// Prose on one line.
[[nodiscard]] std::string escaped(std::string_view text);
/// Safe between a link's parentheses. Empty unless `url` is an http or https address.
[[nodiscard]] std::string link_target(std::string_view url);

}  // namespace docent::messages
