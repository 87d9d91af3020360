#include "checks/model/digest.hpp"

#include <array>
#include <span>

#include <fmt/ranges.h>
#include <openssl/sha.h>

namespace docent::checks {

std::string digest(const std::vector<std::string_view>& parts) {
    std::string framed;
    for (const auto part : parts) framed.append(std::to_string(part.size())).append(":").append(part);
    std::array<unsigned char, SHA256_DIGEST_LENGTH> sum{};
    SHA256(reinterpret_cast<const unsigned char*>(framed.data()), framed.size(), sum.data());
    return fmt::format("{:02x}", fmt::join(std::span(sum).first(16), ""));
}

}  // namespace docent::checks
