#include "service/worker/outbox.hpp"

#include <doctest/doctest.h>

namespace docent::worker {
namespace {

TEST_CASE("a marker counts only at the end of a body, and only for its own key") {
    const std::string body = with_marker("Hello\n", "reply:12");
    CHECK(body == "Hello\n\n<!-- docent:reply:12 -->");
    CHECK(has_marker(body + "\r\n", "reply:12"));
    CHECK_FALSE(has_marker(body, "reply:1"));
    CHECK_FALSE(has_marker(with_marker(body, "other"), "reply:12"));
}

TEST_CASE("a key cannot end its marker early") {
    CHECK(marker("a --> @b") == "<!-- docent:a%20--%3E%20%40b -->");
}

TEST_CASE("an oversized body is cut between characters and keeps its marker") {
    const std::string kept(kMaxBodyBytes - 1, 'x');
    CHECK(with_marker(kept + "中文", "key") == kept + "\n\n" + marker("key"));
}

}  // namespace
}  // namespace docent::worker
