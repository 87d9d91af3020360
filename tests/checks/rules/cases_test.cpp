#include <cstdlib>

#include <absl/strings/strip.h>
#include <doctest/doctest.h>

#include "checks/engine/engine.hpp"
#include "service/messages/messages.hpp"
#include "tests/checks/rules/case_file.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {
namespace {

std::vector<RuleCase> read_all_cases() {
    const std::set<std::filesystem::path> files(
        std::filesystem::directory_iterator(source_dir() / "tests/checks/rules/cases"), {});
    std::vector<RuleCase> cases;
    for (const auto& file : files) cases.append_range(read_cases(file.stem(), read_file(file)));
    return cases;
}

const std::vector<RuleCase>& all_cases() {
    static const std::vector<RuleCase> kCases = read_all_cases();
    return kCases;
}

bool matches(const checks::Finding& finding, std::string_view expected, const Sample& sample) {
    absl::ConsumePrefix(&expected, fmt::format("{} ", name_of(finding.severity)));
    const std::string rule = finding.rule + ":";
    if (!expected.starts_with(rule)) return false;
    const checks::Text text(sample.head.contains(finding.path) ? sample.head.at(finding.path) : finding.path);
    return text.slice(checks::whole_lines(finding.lines))
        .contains(absl::StripAsciiWhitespace(expected.substr(rule.size())));
}

void check_findings(const RuleCase& one, const checks::Report& report) {
    auto unclaimed = report.findings;
    for (const std::string& expected : one.finds) {
        const auto found = std::ranges::find_if(
            unclaimed, [&](const auto& each) { return matches(each, expected, one.sample); });
        CHECK_MESSAGE(found != unclaimed.end(), "missed ", expected);
        if (found != unclaimed.end()) unclaimed.erase(found);
    }
    CHECK_MESSAGE(unclaimed.empty(), "unexpected:\n", describe({.findings = unclaimed}));
}

void check_fixes(const RuleCase& one, const checks::Report& report) {
    const Texts fixed = with_fixes(one.sample.head, report);
    if (one.no_fix) CHECK_MESSAGE((fixed == one.sample.head), "a fix was offered");
    for (const auto& [path, lines] : one.fixed) {
        const std::string& text = fixed.at(path);
        CHECK_MESSAGE(("\n" + text).contains("\n" + lines), "wanted:\n", lines, "in:\n", text);
    }
}

void check_wording(const RuleCase& one, const checks::Report& report) {
    std::string said;
    for (const auto& finding : report.findings) said += messages::plain(finding.message) + "\n";
    for (const std::string& words : one.says) CHECK_MESSAGE(said.contains(words), "not said: ", words);
    std::string reasons;
    for (const auto& entry : report.not_checked) reasons += messages::plain(entry.reason) + "\n";
    for (const std::string& words : one.unchecked)
        CHECK_MESSAGE(reasons.contains(words), "no such reason: ", words);
    if (one.unchecked.empty()) CHECK(reasons.empty());
}

void run_current_case() {
    const char* name = doctest::getContextOptions()->currentTest->m_name;
    const RuleCase& one = *std::ranges::find(all_cases(), name, &RuleCase::name);
    const checks::Report report = review(one.sample);
    INFO(describe(report));
    check_findings(one, report);
    check_fixes(one, report);
    check_wording(one, report);
}

/// Each is a test case, in the suite that is named for its rule.
bool register_cases() noexcept {
    const char* filter = std::getenv("DOCENT_CASES");
    for (const RuleCase& one : all_cases()) {
        if (filter != nullptr && !one.name.contains(filter)) continue;
        doctest::detail::regTest(doctest::detail::TestCase(run_current_case, __FILE__, __LINE__, {}) *
                                 one.name.c_str() * doctest::test_suite(one.sample.rules.front().c_str()));
    }
    return true;
}

[[maybe_unused]] const bool kAreRegistered = register_cases();

TEST_CASE("no two cases have one name") {
    std::set<std::string> names;
    for (const RuleCase& one : all_cases()) CHECK_MESSAGE(names.insert(one.name).second, one.name);
}

TEST_CASE("every rule fires in at least three shapes") {
    if (std::getenv("DOCENT_CASES") != nullptr) return;
    std::map<std::string, int> shapes;
    for (const RuleCase& one : all_cases()) {
        for (const std::string& expected : one.finds) ++shapes[expected.substr(0, expected.find(':'))];
    }
    for (const checks::RuleInfo& rule : checks::list_rules())
        CHECK_MESSAGE(shapes[rule.name] >= 3, rule.name);
}

}  // namespace
}  // namespace docent::testing
