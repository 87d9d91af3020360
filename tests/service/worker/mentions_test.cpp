#include "service/worker/mentions.hpp"

#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace docent::worker {
namespace {

std::string mentions_of(int people) {
    std::string text;
    for (int person = 1; person <= people; ++person) text += fmt::format("@user-{}、", person);
    return text;
}

TEST_CASE("fifty people, mentioned in two languages, fit one comment") {
    const std::string text = mentions_of(50) + "\n\n" + mentions_of(50);
    CHECK(split_mentions(text).text == text);
    CHECK(split_mentions(text).further.empty());
}

TEST_CASE("beyond fifty, everyone is still named, and mentioned once") {
    const SplitMentions split = split_mentions(mentions_of(101) + "\n\n" + mentions_of(101));
    CHECK(std::ranges::count(split.text, '@') == 50);
    CHECK(split.text.contains("@user-50、user-51、"));
    REQUIRE(split.further.size() == 2);
    CHECK(split.further[0].size() == 50);
    CHECK(split.further[1] == std::vector<std::string>{"user-101"});
}

TEST_CASE("code, addresses and disarmed text mention nobody") {
    const std::string text =
        mentions_of(50) + "`@a` ``x ` @b`` \n```\n@c\n```\n me@d.example @&#8203;e https://f.example/@f \\`";
    CHECK(split_mentions(text).further.empty());
    CHECK(split_mentions(text + " @g `").further.at(0) == std::vector<std::string>{"g"});
}

}  // namespace
}  // namespace docent::worker
