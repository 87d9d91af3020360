// Whatever a patch holds, an anchor lies within one of its hunks.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "service/review/anchor.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace review = docent::review;
    const review::Hunks hunks = review::hunks_of({reinterpret_cast<const char*>(data), size});
    const auto anchor = review::anchor_in(hunks, {.first = 5, .last = 50});
    const auto holds_anchor = [&](review::LineRange hunk) {
        return hunk.contains(anchor->first) && hunk.contains(anchor->last);
    };
    if (anchor && std::ranges::none_of(hunks, holds_anchor)) {
        std::abort();
    }
    return 0;
}
