// What a person says in a comment, as opposed to what they quote, paste or hide.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace docent::webhooks {

/// The comment's own lines, in order, trimmed, and none empty.
///
/// Left out are block quotes, code blocks, inline code, HTML blocks and comments, whatever lies inside
/// <blockquote>, <pre> or <code>, and everything from the start of a quoted e-mail. Inline code leaves
/// U+FFFC behind, so that the text after it is not at the start of a line.
///
/// Other Markdown stays as typed ("- item", "~~A-1~~", "**bold**"). The text is NFKC-normalised, which
/// turns "：", "／" and "Ａ１" into ASCII but keeps "【】" and "、". CRLF, a BOM, zero-width characters and
/// invalid UTF-8 make no difference.
[[nodiscard]] std::vector<std::string> said_lines(std::string_view markdown);

}  // namespace docent::webhooks
