#include "service/campaign/markdown/versions.hpp"

#include <array>

#include <doctest/doctest.h>

namespace docent::campaign {
namespace {

TEST_CASE("two edits are combined, even in neighbouring lines, in one line and at one place") {
    CHECK(combine_edits("a\nb\nc", "A\nb\nc", "a\nB\nc").text == "A\nB\nc");
    CHECK(combine_edits("a\nb\n", "b\nx\n", "a\r\nb\r\ny\r\n").text == "b\r\nx\r\ny\r\n");
    CHECK(combine_edits("|1|a|b|\n", "|1|A|b|\n", "|1|a|B|\n").text == "|1|A|B|\n");
    CHECK(combine_edits("a\n", "a\nx\n", "a\nx\ny\n").text == "a\nx\ny\n");
    CHECK(combine_edits("| 1 | a.py |\n| 2 | b.py |\n", "| 2 | bb.py |\n", "| 1 | a.py |\n| 2 | b.py | x\n")
              .text == "| 2 | bb.py | x\n");
}

TEST_CASE("where two edits change the same words the later wins, and the earlier is not lost") {
    const auto combined = combine_edits("due in May\n", "due in June\n", "due in July\n");
    CHECK(combined.text == "due in July\n");
    CHECK(combined.left_out == "due in June\n");
}

TEST_CASE("an older copy is one that lacks all that was written since") {
    constexpr std::array<std::string_view, 2> kOlder{"Hi\n1\n2\n3", "Hi\n1 @a\n2\n3"};
    const std::string_view now = "Hi\n1 @a\n2 @b\n3 @c";
    CHECK(copied_from(kOlder, now, "Hello\r\n1\r\n2\r\n3") == 0);
    CHECK(copied_from(kOlder, now, "Hello\n1 @a\n2\n3") == 1);
    CHECK_FALSE(copied_from(kOlder, now, "Hello\n1\n2\n3 @c"));
    CHECK_FALSE(copied_from(kOlder, "Hi\n1 @a\n2 @b\n3", kOlder[1]));
}

}  // namespace
}  // namespace docent::campaign
