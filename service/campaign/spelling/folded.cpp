#include "service/campaign/spelling/folded.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <absl/strings/ascii.h>
#include <utf8proc.h>

namespace docent::campaign {
namespace {

/// One character may stand for this many: the longest decomposition in Unicode has 18.
constexpr std::size_t kLongestDecomposition = 24;

utf8proc_int32_t in_ascii(utf8proc_int32_t code) {
    static constexpr std::u32string_view kTyped = U"【】〖〗〔〕、〜∼‐‑‒–—―−";
    static constexpr std::string_view kMeant = "[][][],~~-------";
    const auto found = kTyped.find(static_cast<char32_t>(code));
    return found == std::u32string_view::npos ? code : kMeant[found];
}

void append_ascii(std::string& out, char letter) {
    if (letter == ' ' || absl::ascii_iscntrl(static_cast<unsigned char>(letter))) {
        if (!out.empty() && out.back() != ' ' && out.back() != '[') out += ' ';
        return;
    }
    if (letter == ']' && out.ends_with(' ')) out.pop_back();
    out += letter;
}

/// Character by character, because reordering a long run of combining marks takes quadratic time.
void append_normalised(std::string& out, utf8proc_int32_t code) {
    constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_COMPAT | UTF8PROC_COMPOSE |
                                                             UTF8PROC_STABLE | UTF8PROC_IGNORE);
    std::array<utf8proc_int32_t, kLongestDecomposition> parts{};
    int boundary = 0;
    auto count = utf8proc_decompose_char(code, parts.data(), parts.size(), kOptions, &boundary);
    if (count < 0 || count > std::ssize(parts)) return;
    count = utf8proc_normalize_utf32(parts.data(), count, kOptions);
    for (const auto part :
         std::span(parts).first(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(count, 0)))) {
        if (const auto meant = in_ascii(part); meant < 0x80) {
            append_ascii(out, static_cast<char>(meant));
        } else {
            std::array<utf8proc_uint8_t, 4> bytes{};
            out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(meant, bytes.data()));
        }
    }
}

}  // namespace

std::string tidied(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        if (length == 1) append_ascii(out, text.front());
        if (length > 1) append_normalised(out, code);
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    if (out.ends_with(' ')) out.pop_back();
    return out;
}

std::string folded(std::string_view text) {
    return absl::AsciiStrToLower(tidied(text));
}

}  // namespace docent::campaign
