#include "checks/system/git/formats.hpp"

#include <map>

#include <doctest/doctest.h>

namespace docent::checks::git {
namespace {

TEST_CASE("blobs keep their places among missing objects, however the stream is cut") {
    const std::string_view stream = "a1 blob 3\nx\ny\nb2 missing\nc3 tree 2\nzz\nd4 blob 0\n\n";
    for (std::size_t size = 1; size <= stream.size(); ++size) {
        std::map<std::size_t, std::string> blobs;
        BlobStream reader([&](std::size_t index, std::string_view bytes) { blobs[index] = bytes; });
        for (std::size_t at = 0; at < stream.size(); at += size) reader.feed(stream.substr(at, size));
        CHECK(blobs == std::map<std::size_t, std::string>{{0, "x\ny"}, {3, ""}});
    }
}

TEST_CASE("a listing keeps tabs and newlines in names, and drops paths that leave the tree") {
    const std::vector<Entry> read =
        parse_tree(format_tree({{.path = "a\tb\n c", .kind = Entry::Kind::Link, .id = "12"},
                                {.path = "x/../../y", .id = "34"},
                                {.path = "/etc/y", .id = "34"},
                                {.path = ".GIT/config", .id = "56"}}));
    REQUIRE(read.size() == 1);
    CHECK(read[0].path == "a\tb\n c");
    CHECK(read[0].kind == Entry::Kind::Link);
    CHECK(read[0].id == "12");
}

}  // namespace
}  // namespace docent::checks::git
