#include "webhooks/signature.hpp"

#include <doctest/doctest.h>

namespace docent::webhooks {
namespace {

// The example in GitHub's documentation.
constexpr std::string_view kSecret = "It's a Secret to Everybody";
constexpr std::string_view kBody = "Hello, World!";
const std::string kSignature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";

TEST_CASE("GitHub's published signature is accepted") {
    CHECK(has_valid_signature(kSecret, kBody, kSignature));
}

TEST_CASE("any other body, secret or header is refused") {
    CHECK_FALSE(has_valid_signature(kSecret, "Hello, World!\n", kSignature));
    CHECK_FALSE(has_valid_signature("another", kBody, kSignature));
    for (const std::string& header :
         {std::string(), kSignature.substr(7), kSignature.substr(0, 70), kSignature + "0"}) {
        CHECK_FALSE(has_valid_signature(kSecret, kBody, header));
    }
}

TEST_CASE("the bytes after a NUL are signed too") {
    using namespace std::string_view_literals;
    CHECK_FALSE(has_valid_signature(kSecret, "a\0c"sv, signature_of(kSecret, "a\0b"sv)));
}

TEST_CASE("an empty secret accepts nothing") {
    CHECK_FALSE(has_valid_signature("", kBody, signature_of("", kBody)));
}

}  // namespace
}  // namespace docent::webhooks
