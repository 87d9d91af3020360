#include "checks/project/change.hpp"

#include <doctest/doctest.h>

#include "checks/project/path_filter.hpp"
#include "tests/checks/harness/sample_review.hpp"

namespace docent::checks {
namespace {

TEST_CASE("lines are followed across insertions, edits and deletions") {
    const ChangedFile file{.base = testing::parsed(""),
                           .hunks = diff_lines("a\nb\nc\nd\ne\n", "new\na\nB\nc\ne\n").value()};
    CHECK(file.wrote({1, 1}));
    CHECK_FALSE(file.wrote({4, 5}));
    CHECK(file.touched({4, 5}));
    CHECK_FALSE(file.touched({4, 4}));
    CHECK((file.base_line(2) == 1));
    CHECK((file.base_line(5) == 5));
    CHECK_FALSE(file.base_line(3));
    CHECK((file.head_line(3) == 4));
    CHECK_FALSE(file.head_line(4));
}

TEST_CASE("an exclusion glob crosses folders only with two stars") {
    const PathFilter filter({}, {"tests/**", "pkg/*.py", "**/vendor", "*_pb2.py", "./示例/"});
    for (const char* path :
         {"tests/a/b.py", "pkg/a.py", "vendor/a.py", "a/vendor/b/c.py", "a/b_pb2.py", "示例/a.py"}) {
        CHECK_MESSAGE(!filter.admits(path), path);
    }
    for (const char* path : {"src/tests/a.py", "pkg/sub/a.py", "vendored/a.py"})
        CHECK_MESSAGE(filter.admits(path), path);
}

TEST_CASE("a folder that was asked for does not admit its namesakes") {
    const PathFilter filter({"pkg"}, {});
    CHECK(filter.admits("pkg/a.py"));
    CHECK_FALSE(filter.admits("pkg2/a.py"));
}

}  // namespace
}  // namespace docent::checks
