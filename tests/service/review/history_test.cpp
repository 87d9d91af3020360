#include "service/review/history.hpp"

#include <doctest/doctest.h>

#include "tests/service/review/samples.hpp"

namespace docent::review {
namespace {

using storage::FindingRecord;
using storage::FindingStatus;
using namespace samples;

/// One finding in a.py was commented on at the commit "first". `next` is the report of the next push.
struct History {
    History() { known.at(0).said = true; }

    [[nodiscard]] FindingRecord after() const {
        const std::vector<FindingRecord> changes = changes_after(known, next, settings);
        const auto changed = std::ranges::find(changes, known[0].id, &FindingRecord::id);
        return changed == changes.end() ? known[0] : *changed;
    }

    checks::Settings settings;
    std::vector<FindingRecord> known =
        changes_after({}, {.head = "first", .findings = {finding_at(3)}}, settings);
    checks::Report next{.head = "second", .files = {{.path = "a.py"}}};
};

TEST_CASE_FIXTURE(History, "a finding that is still there stays said") {
    next.findings = {finding_at(3)};
    CHECK(after().said);
    CHECK(after().status == FindingStatus::Open);
    CHECK(after().seen_head == "second");
}

TEST_CASE_FIXTURE(History, "a finding is fixed by the commit at which it is gone") {
    SUBCASE("its file was checked") {
        next.not_checked = {{.path = "other.py"}};
    }
    SUBCASE("its file is a page, which has another finding still") {
        next = {.head = "second", .findings = {finding_at(9)}};
    }
    SUBCASE("its file left the change") {
        next.files.clear();
    }
    CHECK(after().status == FindingStatus::Fixed);
    CHECK(after().status_head == "second");
}

TEST_CASE_FIXTURE(History, "a finding stays open while its file is not really checked") {
    SUBCASE("the file is named") {
        next.not_checked = {{.path = "a.py"}};
    }
    SUBCASE("a whole checker failed") {
        next.not_checked = {{.path = ""}};
    }
    SUBCASE("the file no longer parses") {
        next = {.head = "second", .findings = {finding_at(9)}};
        next.findings[0].message.key = "source.syntax_error";
    }
    CHECK(after().status == FindingStatus::Open);
    CHECK(after().seen_head == "first");
}

TEST_CASE_FIXTURE(History, "only what its own checker left out keeps a finding open") {
    const auto status_of = [&](const char* rule, const char* reason) {
        known[0].rule = rule;
        next.not_checked = {{.path = "a.py", .reason = {.key = reason}}};
        return after().status;
    };
    CHECK(status_of("wrong-output", "examples.missing_dependency") == FindingStatus::Open);
    CHECK(status_of("wrong-output", "typing.crashed") == FindingStatus::Fixed);
    CHECK(status_of("generic-arity", "examples.missing_dependency") == FindingStatus::Fixed);
    CHECK(status_of("type-error", "typing.unresolved_imports") == FindingStatus::Fixed);
    CHECK(status_of("type-error", "typing.crashed") == FindingStatus::Open);
}

TEST_CASE_FIXTURE(History, "a finding that goes without a fix is withdrawn") {
    SUBCASE("its rule is off") {
        settings.disable = {"wrong-output"};
    }
    SUBCASE("its file is excluded") {
        settings.exclude = {"*.py"};
    }
    SUBCASE("the base now has it too") {
        next.preexisting = {finding_at(3)};
    }
    SUBCASE("the same commit was checked again") {
        next.head = "first";
    }
    SUBCASE("its example now stops at an exception") {
        next.findings = {finding_at(2)};
        next.findings[0].rule = "example-raises";
    }
    SUBCASE("its file was renamed") {
        next = {.head = "second", .findings = {finding_at(3, "b.py")}, .files = {{.path = "b.py"}}};
    }
    CHECK(after().status == FindingStatus::Withdrawn);
}

TEST_CASE_FIXTURE(History, "a fixed finding that comes back is not said again") {
    known = {after()};
    next = {.head = "third", .findings = {finding_at(3)}};
    CHECK(after().status == FindingStatus::Open);
    CHECK(after().returned);
    CHECK(after().said);
}

TEST_CASE("like findings keep their ids when one of them comes or goes") {
    // As the engine does, this numbers them in their order.
    const auto twins = [](const std::vector<int>& flaws) {
        std::vector<checks::Finding> findings;
        for (const int flaw : flaws) {
            findings.push_back(finding_at(flaw));
            findings.back().id = std::to_string(findings.size());
        }
        return findings;
    };
    const auto known = changes_after({}, {.head = "first", .findings = twins({10, 20, 30})}, {});
    const auto ids_of = [&](const std::vector<int>& flaws) {
        auto findings = twins(flaws);
        keep_ids(known, findings);
        std::string ids;
        for (const checks::Finding& finding : findings) ids += finding.id;
        return ids;
    };
    CHECK(ids_of({10, 20, 30}) == "123");
    CHECK(ids_of({20, 30}) == "23");
    CHECK(ids_of({10, 30}) == "13");
    CHECK(ids_of({30}) == "3");
    CHECK(ids_of({5, 10, 20, 30}) == "4123");
    CHECK(ids_of({10, 21, 30}) == "123");
}

TEST_CASE("a dismissal follows its finding down the file, and covers no other mistake in its place") {
    const auto saying = [](const char* text) {
        return checks::Finding{
            .id = "1",
            .rule = "type-error",
            .message = {.key = "type_error.here", .excerpts = {{"typing.mypy_says", text}}}};
    };
    const auto known = changes_after({}, {.head = "first", .findings = {saying("a.py:3: not an int")}}, {});
    std::vector later{saying("a.py:14: not an int"), saying("a.py:3: not a str")};
    part_from_dismissed(known, {"1"}, later);
    CHECK(later[0].id == "1");
    CHECK(later[1].id != "1");
}

}  // namespace
}  // namespace docent::review
