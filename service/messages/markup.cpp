#include "service/messages/markup.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <re2/re2.h>
#include <utf8proc.h>

namespace docent::messages {

namespace {

// GitHub looks for mentions and references after it has rendered the Markdown, so a backslash does not stop
// them. A zero-width space does.
constexpr std::string_view kGapEntity = "&#8203;";
constexpr char32_t kReplacementSign = U'\uFFFD';
constexpr char32_t kControlPictures = U'\u2400';

bool reorders_text(char32_t c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

char32_t visible(char32_t c) {
    if (c == '\n' || c == '\t') return c;
    if (c < ' ') return kControlPictures + c;
    return (c >= 0x7F && c < 0xA0) || reorders_text(c) ? kReplacementSign : c;
}

/// Markers are searched for in a comment's source, where a code block does not hide them.
std::string without_markers(std::string text) {
    static const RE2 marker(R"((?i)<!--(\s*/?docent))");
    RE2::GlobalReplace(&text, marker, "<!\u200B--\\1");
    return text;
}

std::string on_one_line(std::string_view text) {
    return absl::StrReplaceAll(printable(text), {{"\n", " "}});
}

std::size_t longest_backtick_run(std::string_view text) {
    std::size_t longest = 0;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return longest;
}

bool needs_backslash(std::string_view before, char c, std::string_view after) {
    if (c == '_') {  // Within a word it is no emphasis, and names stay readable in the source.
        return before.empty() || after.empty() || !absl::ascii_isalnum(before.back()) ||
               !absl::ascii_isalnum(after.front());
    }
    if (std::string_view("\\`*[]|~$").contains(c)) return true;
    // The text may start a line, where these begin a list, a heading or another bot's command.
    if (before.empty()) return std::string_view("-+=#/").contains(c);
    const bool ends_a_number = (c == '.' || c == ')') && (after.empty() || after.front() == ' ');
    return ends_a_number && before.size() <= 9 && std::ranges::all_of(before, absl::ascii_isdigit);
}

bool needs_gap_after(std::string_view upto, std::string_view after) {
    const bool digit_follows = !after.empty() && absl::ascii_isdigit(after.front());
    return upto.ends_with('@') || (upto.ends_with('#') && (digit_follows || after.empty())) ||
           (absl::EndsWithIgnoreCase(upto, "gh-") && digit_follows) ||
           (upto.ends_with(':') && after.starts_with("//")) ||
           (absl::EndsWithIgnoreCase(upto, "www") && after.starts_with('.'));
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        if (text.starts_with("\r\n")) text.remove_prefix(1);
        utf8proc_int32_t read = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &read);
        const char32_t shown = length > 0 ? visible(static_cast<char32_t>(read)) : kReplacementSign;
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto written = utf8proc_encode_char(static_cast<utf8proc_int32_t>(shown), bytes.data());
        result.append(bytes.begin(), bytes.begin() + written);
        text.remove_prefix(length > 0 ? length : 1);
    }
    return result;
}

std::string fenced(std::string_view text, std::string_view syntax) {
    static const RE2 plain_word(R"([\w+-]*)");
    std::string body = without_markers(printable(text));
    if (!body.empty() && !body.ends_with('\n')) body += '\n';
    const std::string fence(std::max<std::size_t>(3, longest_backtick_run(body) + 1), '`');
    return fmt::format("{0}{1}\n{2}{0}", fence, RE2::FullMatch(syntax, plain_word) ? syntax : "text", body);
}

bool fences_verbatim(std::string_view text) {
    return without_markers(printable(text)) == text;
}

std::string inline_code(std::string_view text) {
    const std::string body = text.empty() ? " " : without_markers(on_one_line(text));
    const std::string ticks(longest_backtick_run(body) + 1, '`');
    // Markdown takes one space off each end of a span that has one at both.
    const bool padded = ticks.size() > 1 || (body.size() > 2 && body.front() == ' ' && body.back() == ' ');
    return fmt::format("{0}{1}{2}{1}{0}", ticks, padded ? " " : "", body);
}

std::string cell_code(std::string_view text) {
    return text.contains('|') ? fmt::format("<code>{}</code>", escaped(text)) : inline_code(text);
}

std::string escaped(std::string_view text) {
    const std::string line = on_one_line(text);
    const std::string_view source = absl::StripAsciiWhitespace(line);
    std::string result;
    for (std::size_t at = 0; at < source.size(); ++at) {
        const char c = source[at];
        const std::string_view after = source.substr(at + 1);
        if (c == '<' || c == '>' || c == '&') {
            result += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
            continue;
        }
        if (needs_backslash(source.substr(0, at), c, after)) result += '\\';
        result += c;
        if (needs_gap_after(source.substr(0, at + 1), after)) result += kGapEntity;
    }
    return result;
}

std::string link_target(std::string_view url) {
    if (!absl::StartsWithIgnoreCase(url, "https://") && !absl::StartsWithIgnoreCase(url, "http://"))
        return "";
    std::string result;
    for (const char c : url) {
        const bool safe = absl::ascii_isalnum(c) || std::string_view("-._~:/?#&=+,;%!").contains(c);
        result += safe ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return result;
}

}  // namespace docent::messages
