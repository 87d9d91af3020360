// The App's private key, and the short-lived tokens it signs.
#pragma once

#include <chrono>
#include <expected>
#include <memory>
#include <string>
#include <string_view>

#include <openssl/types.h>

namespace docent::github {

class AppKey {
public:
    /// Takes PKCS#1, as GitHub issues it, or PKCS#8. The error is a sentence for the operator.
    [[nodiscard]] static std::expected<AppKey, std::string> from_pem(std::string_view pem);

    /// An RS256 JSON Web Token that is good for nine minutes, and allows for a clock that is a minute off.
    [[nodiscard]] std::string sign_jwt(std::string_view app_id,
                                       std::chrono::system_clock::time_point now) const;

private:
    explicit AppKey(std::shared_ptr<EVP_PKEY> key) : key_(std::move(key)) {}

    std::shared_ptr<EVP_PKEY> key_;
};

}  // namespace docent::github
