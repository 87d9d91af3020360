#include "service/review/comment.hpp"

#include <doctest/doctest.h>

#include "checks/model/serialise.hpp"
#include "service/review/summary.hpp"
#include "service/review/welcome.hpp"
#include "service/worker/outbox.hpp"
#include "tests/service/review/samples.hpp"

namespace docent::review {
namespace {

using checks::Finding;
using storage::FindingStatus;
using namespace samples;

const Languages kBoth{"en", "zh"};
const Diff kDiff{{"a.py", {.hunks = {{1, 100}}}}};

std::string posted(const Finding& finding) {
    return comment_body(finding, plan_review({finding}, kDiff).comments.at(0).layout, kBoth);
}

storage::FindingRecord record_after(const Finding& first, const Finding& now) {
    return {.id = first.id,
            .status_head = "abc1234",
            .layout = serialise(plan_review({first}, kDiff).comments.at(0).layout),
            .finding = checks::serialise(now)};
}

TEST_CASE("a comment has the rule, both languages, the evidence, the suggestion and its marker") {
    Finding finding = fixable_at(3, "    6\n");
    finding.message.excerpts = {{.label = "review.details", .text = "5"}};
    CHECK(posted(finding) ==
          "**Error / 错误** · `wrong-output`\n\nThe file cannot be parsed: `flaw "
          "3`.\n\n无法解析该文件：`flaw 3`。\n\n"
          "**Details / 详情**\n\n```text\n5\n```\n\n```suggestion\n    6\n```\n\n<!-- docent:finding:a.py-3 "
          "-->");
}

TEST_CASE("a suggestion can delete lines, and can hold a fence") {
    CHECK(posted(fixable_at(3, "")).contains("```suggestion\n```"));
    CHECK(posted(fixable_at(3, "```\n")).contains("````suggestion\n```\n````"));
}

TEST_CASE("a fix in two places is one diff") {
    Finding finding = fixable_at(9);
    finding.fix->edits.push_back({.path = "a.py", .lines = {1, 1}, .replacement = "", .original = "a\n\n"});
    CHECK(posted(finding).contains("```diff\n@@ a.py:9 @@\n-old\n+new\n@@ a.py:1 @@\n-a\n-\n```"));
    CHECK_FALSE(posted(finding).contains("```suggestion"));
}

TEST_CASE("a flood of output is cut inside its fence, and the suggestion stays whole") {
    Finding finding = fixable_at(3);
    finding.message.excerpts.assign(10, {.text = std::string(1'000'000, '`')});
    const std::string body = posted(finding);
    CHECK(body.size() < worker::kMaxBodyBytes);
    CHECK(body.contains("```suggestion\nnew\n```"));
}

TEST_CASE("output cannot pass for another finding's marker") {
    Finding finding = finding_at(3);
    finding.message.excerpts = {{.text = worker::marker(comment_key("other"))}};
    CHECK_FALSE(posted(finding).contains(worker::marker(comment_key("other"))));
}

TEST_CASE("a repeat of a flaw keeps its suggestion and points to the explanation") {
    Finding repeat = fixable_at(2);
    repeat.message = fixable_at(1).message;
    const std::string body =
        comment_body(repeat, plan_review({fixable_at(1), repeat}, kDiff).comments.at(1).layout, kBoth);
    CHECK(body.contains("the same kind of problem as at `a.py:1`."));
    CHECK(body.contains("```suggestion"));
    CHECK_FALSE(body.contains("cannot be parsed"));
}

TEST_CASE("a finding that only moved leaves its comment as it is") {
    Finding moved = fixable_at(30);
    moved.id = fixable_at(3).id;
    moved.message = fixable_at(3).message;
    CHECK(comment_body(record_after(fixable_at(3), moved), kBoth) == posted(fixable_at(3)));
}

TEST_CASE("a suggestion follows its fix, but only over the lines it was posted on") {
    Finding changed = fixable_at(3, "newer\n");
    CHECK(comment_body(record_after(fixable_at(3), changed), kBoth).contains("```suggestion\nnewer\n```"));
    changed.fix->edits[0].original = "old\nand more\n";
    CHECK_FALSE(comment_body(record_after(fixable_at(3), changed), kBoth).contains("```suggestion"));
}

TEST_CASE("a comment whose finding went or came back names the commit and has no suggestion") {
    for (const auto& [status, news] : {std::pair(FindingStatus::Fixed, "✅ Fixed in abc1234."),
                                       {FindingStatus::Withdrawn, "No longer reported as of abc1234."},
                                       {FindingStatus::Open, "This is back in abc1234."}}) {
        storage::FindingRecord record = record_after(fixable_at(3), fixable_at(3));
        record.status = status;
        record.returned = true;
        const std::string body = comment_body(record, kBoth);
        CHECK(body.starts_with(news));
        CHECK_FALSE(body.contains("```suggestion"));
        CHECK(worker::has_marker(body, comment_key(record.id)));
    }
}

TEST_CASE("a review's body shows what has no anchor") {
    const std::string body = review_body(plan_review({finding_at(1), finding_at(500)}, kDiff), kBoth);
    CHECK(body.starts_with("docent has 2 new remarks"));
    CHECK(body.contains("`a.py:500`"));
}

TEST_CASE("the conclusion is a failure for an error, and never a success for what went unchecked") {
    Finding note = finding_at(1);
    note.severity = checks::Severity::Note;
    const checks::NotChecked gap{.path = "b.py", .reason = {.key = "source.binary"}};
    const config::RepositoryConfig strict{.unchecked = config::Unchecked::Failure};
    CHECK(summary_of({}, {}).conclusion == "success");
    CHECK(summary_of({.findings = {note}, .preexisting = {finding_at(2)}}, {}).conclusion == "success");
    CHECK(summary_of({.findings = {finding_at(1)}, .not_checked = {gap}}, {}).conclusion == "failure");
    CHECK(summary_of({.not_checked = {gap}}, {}).conclusion == "neutral");
    CHECK(summary_of({.not_checked = {gap}}, strict).conclusion == "failure");
    CHECK(unchecked_summary(gap.reason, {}).conclusion == "neutral");
    CHECK(unchecked_summary(gap.reason, strict).conclusion == "failure");
}

TEST_CASE("the check run holds findings, old failures, skipped examples and what went unchecked") {
    const Summary summary =
        summary_of({.findings = {fixable_at(1)},
                    .preexisting = {finding_at(7, "old.py")},
                    .examples = {.passed = 35, .skipped = 2, .skipped_for = {{"GPU", 2}}},
                    .not_checked = {{.path = "b.py", .reason = {.key = "source.binary"}}}},
                   {});
    for (const char* part :
         {"35 passed", "`GPU`: 2", "`b.py`", "NUL bytes", "Already failing", "`old.py:7`"}) {
        CAPTURE(part);
        CHECK(summary.overview.contains(part));
    }
    CHECK(summary.details.contains("-old\n+new"));
}

TEST_CASE("with too many findings for the check run, each is shown or counted") {
    checks::Report report;
    for (int line = 1; line <= 1000; ++line) {
        report.findings.push_back(finding_at(line));
    }
    const std::string details = summary_of(report, {}).details;
    const auto shown = std::ranges::count_if(report.findings, [&](const Finding& finding) {
        return details.contains(fmt::format("`{}`", location_of(finding)));
    });
    CHECK(details.size() <= worker::kMaxBodyBytes);
    CHECK(shown > 100);
    CHECK(details.contains(fmt::format("lack of space: {}.", 1000 - shown)));
}

TEST_CASE("a welcome has the repository's text in each language, and what they share once") {
    config::RepositoryConfig config{.languages = {"zh", "en"}};
    config.welcome.text.by_language = {{"en", "Read the guide."}, {"zh", "请阅读指南。"}};
    config.welcome.links = {{.title = {{{"", "Guide"}}}, .url = {{{"", "https://example.org/guide"}}}}};
    const std::string body = welcome_body("newcomer", true, config);
    CHECK(body.starts_with("欢迎 @newcomer"));
    CHECK(body.find("请阅读指南。") < body.find("Welcome, @newcomer"));
    CHECK(body.ends_with("Read the guide.\n\n- [Guide](https://example.org/guide)"));
    CHECK(body.find("[Guide]") == body.rfind("[Guide]"));
}

}  // namespace
}  // namespace docent::review
