#include "tests/e2e/demo/story.hpp"

#include <sstream>

#include <doctest/doctest.h>

namespace docent::testing {
namespace {

TEST_CASE("the demo shows what its headings promise") {
    World world;
    std::ostringstream out;
    tell_story(world, out, false);
    const std::string shown = out.str();
    INFO(shown);
    std::size_t at = 0;
    for (const char* expected :
         {"Welcome", "(2, 15)", "dict[str, Any]", "failure", "waiting-on-author", "Ways out", "I committed",
          "(resolved)", "Fixed in", "success", "ready-for-review", "For the reviewer", "runtime-change",
          "Dismissed by", "success", "✅A-1"}) {
        at = shown.find(expected, at);
        REQUIRE_MESSAGE(at != std::string::npos, std::string(expected));
    }
    CHECK_FALSE(shown.contains("<!--"));
}

}  // namespace
}  // namespace docent::testing
