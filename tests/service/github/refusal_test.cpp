#include "service/github/refusal.hpp"

#include <doctest/doctest.h>

namespace docent::github {
namespace {

using namespace std::chrono_literals;

std::optional<std::chrono::seconds> limit_in(const HttpResponse& response) {
    return rate_limit_in(response, std::chrono::system_clock::time_point(1000s), 0);
}

TEST_CASE("a spent allowance is waited for until it resets") {
    CHECK(limit_in({403, {{"x-ratelimit-remaining", "0"}, {"x-ratelimit-reset", "1300"}}}) == 300s);
    CHECK(limit_in({429, {{"x-ratelimit-remaining", "0"}, {"x-ratelimit-reset", "900"}}}) == 1s);
    CHECK(limit_in(
              {403, {{"retry-after", "7"}, {"x-ratelimit-remaining", "0"}, {"x-ratelimit-reset", "1300"}}}) ==
          7s);
    CHECK(limit_in({429, {{"retry-after", "4000000000"}}}) < 2h);
}

TEST_CASE("a secondary limit is known by its words") {
    CHECK(limit_in({403, {}, R"({"message": "You have exceeded a secondary rate limit"})"}) == 60s);
    CHECK(limit_in({422, {}, R"({"errors": [{"message": "was submitted too quickly"}]})"}) == 60s);
}

TEST_CASE("a missing permission is no rate limit, and is named") {
    const HttpResponse refused{403,
                               {{"x-ratelimit-remaining", "12"},
                                {"x-ratelimit-reset", "1300"},
                                {"x-accepted-github-permissions", "checks=write"}},
                               R"({"message": "Resource not accessible by integration"})"};
    CHECK_FALSE(limit_in(refused));
    CHECK(error_of(HttpRequest{}, refused).message.contains("checks=write"));
}

TEST_CASE("both shapes of validation error are read") {
    const HttpResponse refused{
        422, {}, R"({"message": "Failed", "errors": ["bad line", {"field": "path", "code": "invalid"}]})"};
    CHECK(error_of({"POST", "/x"}, refused).message == "POST /x: 422 Failed; bad line; path invalid");
}

TEST_CASE("a description is one line with no token in it") {
    CHECK(describe({"GET", "/x"}, "bad\r\nghs_1_abcdefghijklmnop.qrs-t and eyJhbGciOiJSUzI1NiJ9.e30.c2ln") ==
          "GET /x: bad *** and ***");
}

}  // namespace
}  // namespace docent::github
