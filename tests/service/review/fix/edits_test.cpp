#include "service/review/fix/edits.hpp"

#include <doctest/doctest.h>

#include "tests/service/review/samples.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"

namespace docent::review::fix {
namespace {

using checks::Finding;
using samples::finding_at;
using samples::fixable_at;
using samples::with_fix;

TEST_CASE("an edit is taken only for a checked file whose lines are as it says") {
    const testing::GitRepository checkout;
    std::filesystem::create_symlink("a.py", checkout.path() / "link.py");
    const checks::Report report{
        .base = checkout.commit({{"unchanged.md", "old\n"}}),
        .head = checkout.commit({{"a.py", "old\nkept\nold\n"}, {"other.py", "old\n"}, {"page.md", "old\n"}}),
        .files = {{"a.py"}, {"link.py"}, {"../a.py"}, {"absent.py"}}};
    const auto mirror = testing::must(checks::git::Repository::open(checkout.path()));
    CHECK(testing::must(fixed_files(mirror, report, {fixable_at(1), fixable_at(1), fixable_at(3, "")}))
              .at(0)
              .bytes == "new\nkept\n");
    CHECK(testing::must(fixed_files(mirror, report, {with_fix(finding_at(1, "page.md"), {1, 1})}))
              .at(0)
              .bytes == "new\n");

    Finding elsewhere = fixable_at(1);
    elsewhere.path = "other.py";
    std::vector<std::vector<Finding>> unfit{{fixable_at(2)},
                                            {fixable_at(0)},
                                            {with_fix(finding_at(3), {3, 9})},
                                            {fixable_at(1), fixable_at(1, "rival\n")},
                                            {elsewhere}};
    for (const char* path : {"other.py", "unchanged.md", "link.py", "../a.py", "absent.py"})
        unfit.push_back({with_fix(finding_at(1, path), {1, 1})});
    for (const auto& chosen : unfit)
        CHECK(testing::failure_key(fixed_files(mirror, report, chosen)) == "fix.unfit");
}

TEST_CASE("a commit passes if its findings go, and neither an error nor a gap comes") {
    const Finding twin = finding_at(1);
    Finding note = finding_at(1, "b.py");
    note.severity = checks::Severity::Note;
    const checks::Report before{.findings = {twin, twin}};
    CHECK(is_improvement(before, {twin}, {.findings = {twin, note}}));
    CHECK_FALSE(is_improvement(before, {twin}, before));
    CHECK_FALSE(is_improvement(before, {twin}, {.findings = {finding_at(1, "b.py")}}));
    CHECK_FALSE(is_improvement(before, {twin}, {.not_checked = {{"a.py"}}}));
    CHECK_FALSE(is_improvement({.findings = {note}}, {note}, {.findings = {note}}));
}

}  // namespace
}  // namespace docent::review::fix
