#include "service/github/url.hpp"

#include <doctest/doctest.h>

namespace docent::github {
namespace {

TEST_CASE("two spellings of one origin compare equal") {
    CHECK(parse_url("HTTPS://GHE.example:443/api/v3")->origin == "https://ghe.example");
    CHECK(parse_url("https://ghe.example/api/v3")->target == "/api/v3");
    CHECK(parse_url("http://[::1]:8080")->origin == "http://[::1]:8080");
}

TEST_CASE("a URL that could be misread is refused") {
    for (const char* text : {"", "ftp://a.example", "https://a.example@b.example/", "https://a.example\\b",
                             "https://a.example/a b", "https://a.example/\r\nX: y"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_url(text));
    }
}

TEST_CASE("a name cannot leave its path segment") {
    CHECK(encode("a/b?c#d 好") == "a%2Fb%3Fc%23d%20%E5%A5%BD");
    CHECK(encode_path("a/b%2F.py") == "a/b%252F.py");
}

TEST_CASE("only the paging parameters are taken from a Link header") {
    CHECK(
        next_page(
            R"(<https://a.example/x?page=1>; rel="prev", <https://b.example/y?per_page=9&page=3>; rel="next")") ==
        "page=3");
    CHECK(next_page(R"(<https://a.example/x?after=Y3+y==&page=2>; rel="next")") ==
          "after=Y3%2By%3D%3D&page=2");
    CHECK_FALSE(next_page(R"(<https://a.example/x?page=1>; rel="first")"));
}

}  // namespace
}  // namespace docent::github
