#include "webhooks/signature.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

namespace docent::webhooks {

std::string signature_of(std::string_view secret, std::string_view body) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> mac{};
    if (HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
             reinterpret_cast<const unsigned char*>(body.data()), body.size(), mac.data(),
             nullptr) == nullptr) {
        throw std::runtime_error("OpenSSL cannot compute HMAC-SHA256");
    }
    return fmt::format("sha256={:02x}", fmt::join(mac, ""));
}

bool has_valid_signature(std::string_view secret, std::string_view body, std::string_view header) {
    if (secret.empty()) return false;
    const std::string expected = signature_of(secret, body);
    return header.size() == expected.size() &&
           CRYPTO_memcmp(header.data(), expected.data(), expected.size()) == 0;
}

}  // namespace docent::webhooks
