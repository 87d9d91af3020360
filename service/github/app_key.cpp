#include "service/github/app_key.hpp"

#include <stdexcept>

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <nlohmann/json.hpp>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>

namespace docent::github {
namespace {

constexpr std::chrono::minutes kClockDrift{1};
/// GitHub refuses a token that expires more than ten minutes from its own now.
constexpr std::chrono::minutes kLifetime = std::chrono::minutes(10) - kClockDrift;

/// Without this, OpenSSL would ask for an encrypted key's password on the terminal.
int no_password(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) {
    return -1;
}

std::string rs256(EVP_PKEY* key, std::string_view text) {
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    std::string signature(EVP_PKEY_get_size(key), '\0');
    std::size_t size = signature.size();
    if (EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key) != 1 ||
        EVP_DigestSign(context.get(), reinterpret_cast<unsigned char*>(signature.data()), &size,
                       reinterpret_cast<const unsigned char*>(text.data()), text.size()) != 1) {
        throw std::runtime_error("OpenSSL cannot sign with the App's key");
    }
    signature.resize(size);
    return signature;
}

}  // namespace

std::expected<AppKey, std::string> AppKey::from_pem(std::string_view pem) {
    const std::unique_ptr<BIO, decltype(&BIO_free)> input(
        BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
    std::shared_ptr<EVP_PKEY> key(
        input ? PEM_read_bio_PrivateKey(input.get(), nullptr, no_password, nullptr) : nullptr, EVP_PKEY_free);
    ERR_clear_error();
    if (!key || EVP_PKEY_is_a(key.get(), "RSA") != 1) {
        return std::unexpected(
            "The App's private key is not an unencrypted RSA key in PEM form. Use the .pem file from the "
            "App's settings page as it is.");
    }
    return AppKey(std::move(key));
}

std::string AppKey::sign_jwt(std::string_view app_id, std::chrono::system_clock::time_point now) const {
    using std::chrono::system_clock;
    nlohmann::json claims{{"iat", system_clock::to_time_t(now - kClockDrift)},
                          {"exp", system_clock::to_time_t(now + kLifetime)},
                          {"iss", app_id}};
    // Older Enterprise Servers insist on an integer. A client id is text.
    if (std::int64_t number = 0; absl::SimpleAtoi(app_id, &number)) claims["iss"] = number;
    const std::string signed_part = absl::WebSafeBase64Escape(R"({"alg":"RS256","typ":"JWT"})") + "." +
                                    absl::WebSafeBase64Escape(claims.dump());
    return signed_part + "." + absl::WebSafeBase64Escape(rs256(key_.get(), signed_part));
}

}  // namespace docent::github
