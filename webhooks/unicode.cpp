#include "webhooks/unicode.hpp"

#include <algorithm>
#include <array>

#include <utf8proc.h>

namespace docent::webhooks {

// Character by character, because reordering a long run of combining marks takes quadratic time.
std::string normalised(std::string_view text, Case letters) {
    const auto options =
        static_cast<utf8proc_option_t>(UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_STABLE |
                                       UTF8PROC_IGNORE | (letters == Case::Folded ? UTF8PROC_CASEFOLD : 0));
    std::string out;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
        if (length <= 0) continue;
        std::array<utf8proc_int32_t, 24> parts{};  // The longest decomposition in Unicode has 18.
        int boundary = 0;
        const auto count = utf8proc_decompose_char(code, parts.data(), parts.size(), options, &boundary);
        const auto bytes = utf8proc_reencode(parts.data(), std::max<utf8proc_ssize_t>(count, 0), options);
        if (bytes > 0)
            out.append(reinterpret_cast<const char*>(parts.data()), static_cast<std::size_t>(bytes));
    }
    return out;
}

bool is_utf8(std::string_view text) {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                              nullptr, 0, UTF8PROC_STABLE) >= 0;
}

}  // namespace docent::webhooks
