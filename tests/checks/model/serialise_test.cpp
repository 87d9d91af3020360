#include "checks/model/serialise.hpp"

#include <doctest/doctest.h>

#include "checks/model/digest.hpp"

namespace docent::checks {
namespace {

TEST_CASE("a report comes back whole") {
    const Finding finding{.id = "1",
                          .severity = Severity::Note,
                          .path = "文档/a b.py",
                          .message = {"key", {{"name", "value"}}, {{"label", "text"}}},
                          .fix = Fix{{{"a.py", {2, 3}, "new\n", "old\n"}}, false},
                          .cause = LineRange{4, 5}};
    const auto back =
        read_report(serialise(Report{.findings = {finding}, .examples = {.skipped_for = {{"GPU", 2}}}}));
    const Finding& read = back.value().findings.at(0);
    CHECK((std::tie(read.severity, read.path, read.message, read.fix, read.cause) ==
           std::tie(finding.severity, finding.path, finding.message, finding.fix, finding.cause)));
    CHECK(back->examples.skipped_for.at("GPU") == 2);
}

TEST_CASE("a result comes back as the report or the failure that it was") {
    CHECK(read_result(serialise(Result<Report>(Report{.head = "abc"}))).value().head == "abc");
    const auto back = read_result(serialise(Result<Report>(fail(Failure::Kind::User, "key", {{"a", "b"}}))));
    REQUIRE_FALSE(back);
    CHECK(back.error().kind == Failure::Kind::User);
    CHECK(back.error().message == Message{"key", {{"a", "b"}}});
}

TEST_CASE("a request keeps what is unset apart from what is false") {
    const auto back = read_request(
        serialise(Request{.settings = {.preset = Preset::Paddle, .examples = {.module_globals = false}}}));
    CHECK(back.value().settings.preset == Preset::Paddle);
    CHECK((back->settings.examples.module_globals == false));
    CHECK_FALSE(back->settings.examples.ignore_whitespace.has_value());
    CHECK_FALSE(back->head.has_value());
}

TEST_CASE("missing fields take their defaults, and other text is refused") {
    CHECK(read_request("{}").value().settings.examples.timeout == 15);
    CHECK_FALSE(read_report("{\"findings\": 3}"));
    CHECK_FALSE(read_report("{"));
}

TEST_CASE("a digest tells where one part ends") {
    CHECK(digest({"ab", "c"}) != digest({"a", "bc"}));
}

}  // namespace
}  // namespace docent::checks
