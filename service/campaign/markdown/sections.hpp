// Reads what stands under the headings of a description or a report.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace docent::campaign {

[[nodiscard]] std::string without_comments(std::string_view markdown);

/// The trimmed text from `heading` to the next one of its level or above, without HTML comments. Nothing if
/// there is no such heading, be it after `#`, underlined or in HTML. Case, width, emphasis, numbering and a
/// closing colon make no difference.
[[nodiscard]] std::optional<std::string> section_of(std::string_view markdown, std::string_view heading);

/// Whether a line says that and no more. In a report a numbered or a bold line serves as a heading too.
[[nodiscard]] bool has_heading(std::string_view markdown, std::string_view heading);

}  // namespace docent::campaign
