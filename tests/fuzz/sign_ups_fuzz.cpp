// No comment crashes the sign-up parser, or makes it expand a list past its limit.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "service/campaign/notation/sign_ups.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace docent::campaign;
    for (const auto& sign_up : read_sign_ups({reinterpret_cast<const char*>(data), size})) {
        if (sign_up.named.list.ids.size() > kMaxIds) std::abort();
    }
    return 0;
}
