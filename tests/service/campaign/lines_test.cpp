#include "service/campaign/markdown/lines.hpp"

#include <absl/strings/str_join.h>
#include <doctest/doctest.h>

namespace docent::campaign {
namespace {

std::string shown(std::string_view body) {
    return absl::StrJoin(shown_lines(body), ",");
}

TEST_CASE("a fence hides what GitHub shows as code, and no more") {
    CHECK(shown("a\r\n~~~\r\n<!--\r\n~~~\r\nb") == "a,,,,b");
    CHECK(shown("- ```\n  code\n  ```\nb") == ",,,b");
    CHECK(shown("> ```\n> code\nb") == ",,b");
    CHECK(shown("    ```\nb") == "    ```,b");
    CHECK(shown("<!--\n```\n-->\nb\n```\ncode") == ",,,b,,");
}

}  // namespace
}  // namespace docent::campaign
