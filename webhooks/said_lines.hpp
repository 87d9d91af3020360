// What a person says in a comment, as opposed to what they quote, paste or hide.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace docent::webhooks {

enum class InlineCode {
    hidden,  ///< It leaves U+FFFC behind, so that the text after it is not at the start of a line.
    kept,    ///< Between single backticks.
};

/// The comment's own lines, in order, trimmed, and none empty.
///
/// Left out are block quotes, code blocks, images, HTML blocks, tags and comments, whatever lies inside
/// <blockquote>, <pre> or <code>, and everything from the start of a quoted e-mail.
///
/// Other Markdown keeps its marks, in one spelling: "- item", "# heading", "**bold**", "~~A-1~~". The text is
/// NFKC-normalised, which turns "：", "／" and "Ａ１" into ASCII but keeps "【】" and "、". CRLF, a BOM and
/// zero-width characters make no difference, and invalid UTF-8 becomes U+FFFD.
[[nodiscard]] std::vector<std::string> said_lines(std::string_view markdown,
                                                  InlineCode inline_code = InlineCode::hidden);

/// The lines of fenced code blocks, with their fences, counted from 0.
[[nodiscard]] std::set<std::size_t> fenced_lines(std::string_view markdown);

}  // namespace docent::webhooks
