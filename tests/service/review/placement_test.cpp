#include "service/review/placement.hpp"

#include <doctest/doctest.h>

#include "tests/service/review/samples.hpp"

namespace docent::review {
namespace {

using checks::Finding;
using namespace samples;

const Diff kDiff{{"a.py", {.hunks = {{1, 10}, {20, 100}}}}, {"large.py", {}}};

bool suggests(const PlacedComment& comment) {
    return suggestion_of(comment.finding, comment.layout) != nullptr;
}

TEST_CASE("a patch gives the new file's lines of each hunk") {
    const std::map<std::string, Hunks> cases{
        {"", {}},
        {"@@ -1,3 +1,4 @@ def f():\n a\n+b\n c\n d", {{1, 4}}},
        {"@@ -0,0 +1 @@\n+a\n\\ No newline at end of file", {{1, 1}}},
        {"@@ -1,2 +0,0 @@\n-a\n-b", {}},
        {"@@ -5,2 +4,0 @@\n-a\n-b", {}},
        {"@@ -1 +1 @@\r\n-a\r\n+b\r\n@@ -9,2 +9,3 @@\r\n", {{1, 1}, {9, 11}}},
        {"@@ -1 +1,2 @@\n a\n+@@ -7,7 +7,7 @@", {{1, 2}}},
        {"@@ -1 +99999999999,2 @@", {}}};
    for (const auto& [patch, hunks] : cases) {
        CAPTURE(patch);
        CHECK(hunks_of(patch) == hunks);
    }
}

TEST_CASE("an anchor is the part of a range within its last hunk") {
    const std::map<LineRange, std::optional<LineRange>> cases{{{3, 5}, LineRange{3, 5}},
                                                              {{8, 15}, LineRange{8, 10}},
                                                              {{8, 22}, LineRange{20, 22}},
                                                              {{11, 19}, std::nullopt},
                                                              {{5, 3}, std::nullopt}};
    for (const auto& [lines, anchor] : cases) {
        CAPTURE(lines.first);
        CHECK(anchor_in(kDiff.at("a.py").hunks, lines) == anchor);
    }
}

TEST_CASE("a suggestion's comment covers exactly the lines that it replaces") {
    const PlacedComment comment = plan_review({with_fix(finding_at(3), {4, 6})}, kDiff).comments.at(0);
    CHECK(comment.lines == LineRange{4, 6});
    CHECK(suggests(comment));
}

TEST_CASE("a fix that one click could not apply whole is no suggestion") {
    Finding finding = fixable_at(9);
    SUBCASE("it leaves the hunk") {
        finding = with_fix(finding, {9, 11});
    }
    SUBCASE("it has two places") {
        finding.fix->edits.push_back({.path = "a.py", .lines = {1, 1}});
    }
    SUBCASE("it is in another file") {
        finding.fix->edits[0].path = "large.py";
    }
    SUBCASE("the file has mixed line ends") {
        finding.fix->one_click = false;
    }
    SUBCASE("it holds our marker") {
        finding = fixable_at(9, "<!-- docent:welcome -->\n");
    }
    SUBCASE("it is too long for a comment") {
        finding = fixable_at(9, std::string(70'000, 'x') + "\n");
    }
    const PlacedComment comment = plan_review({finding}, kDiff).comments.at(0);
    CHECK(comment.lines == LineRange{9, 9});
    CHECK_FALSE(suggests(comment));
}

TEST_CASE("no line gets two suggestions") {
    const ReviewPlan plan = plan_review(
        {with_fix(finding_at(3), {3, 4}), with_fix(finding_at(4), {3, 4}), with_fix(finding_at(5), {4, 5})},
        kDiff);
    CHECK(suggests(plan.comments.at(0)));
    CHECK_FALSE(suggests(plan.comments.at(1)));
    CHECK(plan.comments.at(1).layout.shares_fix);
    CHECK_FALSE(suggests(plan.comments.at(2)));
    CHECK_FALSE(plan.comments.at(2).layout.shares_fix);
}

TEST_CASE("a line with a suggestion from an earlier review gets no second one") {
    CHECK_FALSE(
        suggests(plan_review({fixable_at(3)}, kDiff, fixable_at(3, "other\n").fix->edits).comments.at(0)));
}

TEST_CASE("a finding outside the diff is shown at its cause, or else in the review's body") {
    Finding caused = finding_at(15);
    caused.cause = LineRange{21, 21};
    const ReviewPlan plan =
        plan_review({caused, finding_at(16), finding_at(1, "large.py"), finding_at(1, "unlisted.py")}, kDiff);
    REQUIRE(plan.comments.size() == 1);
    CHECK(plan.comments[0].lines == LineRange{21, 21});
    CHECK(plan.comments[0].layout.location == "a.py:15");
    CHECK(plan.unanchored.size() == 3);
}

TEST_CASE("thirty findings get a comment, errors first, and the rest are counted") {
    std::vector<Finding> findings;
    for (int line = 20; line < 60; ++line) {
        findings.emplace_back(finding_at(line)).severity =
            line < 55 ? checks::Severity::Note : checks::Severity::Error;
    }
    const ReviewPlan plan = plan_review(findings, kDiff);
    CHECK(plan.comments.size() == 30);
    CHECK(plan.comments.front().lines.first == 55);
    CHECK(plan.left_over == 10);
}

TEST_CASE("a repeated flaw is explained once, unless its details are all there is to go on") {
    const ReviewPlan plan = plan_review({fixable_at(1), fixable_at(2), finding_at(3)}, kDiff);
    CHECK(plan.comments.at(0).layout.explained_at.empty());
    CHECK(plan.comments.at(1).layout.explained_at == "a.py:1");
    CHECK(suggests(plan.comments.at(1)));
    CHECK(plan.comments.at(2).layout.explained_at.empty());
}

TEST_CASE("a fix whose lines span a deleted one is no suggestion") {
    const char* patch = "@@ -1,5 +1,5 @@\n a\n-b\n+B\n c\n-d\n e\n+f\n@@ -20,2 +20 @@\n x\n-y\n\\ No newline";
    const Diff diff{{"a.py", {hunks_of(patch), lines_after_deletions(patch)}}};
    CHECK(diff.at("a.py").after_deletions == std::set{2, 4, 21});
    const auto is_suggested = [&](LineRange lines) {
        return suggests(plan_review({with_fix(finding_at(lines.first), lines)}, diff).comments.at(0));
    };
    CHECK(is_suggested({2, 3}));
    CHECK(is_suggested({4, 5}));
    CHECK_FALSE(is_suggested({1, 2}));
    CHECK_FALSE(is_suggested({3, 4}));
}

}  // namespace
}  // namespace docent::review
