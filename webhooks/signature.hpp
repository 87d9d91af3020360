// Tells GitHub's deliveries from anyone else's.
#pragma once

#include <string>
#include <string_view>

namespace docent::webhooks {

/// The X-Hub-Signature-256 header that belongs to `body`: "sha256=" and the HMAC in hex.
[[nodiscard]] std::string signature_of(std::string_view secret, std::string_view body);

/// Whether `header` signs the raw body. The time taken says nothing about how close a guess was.
/// With an empty secret nothing is valid.
[[nodiscard]] bool has_valid_signature(std::string_view secret, std::string_view body,
                                       std::string_view header);

}  // namespace docent::webhooks
