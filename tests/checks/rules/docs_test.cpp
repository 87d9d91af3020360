#include <cstdlib>

#include <doctest/doctest.h>

#include "checks/engine/engine.hpp"
#include "tests/checks/harness/sample_review.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {
namespace {

using Lines = std::vector<std::string>;

/// The text under each `## rule-name` of the pages in docs/rules.
std::map<std::string, std::string> sections() {
    static const RE2 kRuleName("[a-z]+(-[a-z]+)+");
    std::map<std::string, std::string> found;
    for (const auto& page : std::filesystem::directory_iterator(source_dir() / "docs/rules")) {
        const std::string text = read_file(page);
        for (const std::string_view section : absl::StrSplit(text, "\n## ")) {
            const std::string name(section.substr(0, section.find('\n')));
            if (RE2::FullMatch(name, kRuleName)) found[name] = section;
        }
    }
    return found;
}

Lines blocks(std::string_view section, const std::string& syntax) {
    const RE2 block("(?s)\n```" + syntax + "\n(.*?\n)```");
    Lines found;
    for (std::string text; RE2::FindAndConsume(&section, block, &text);) found.push_back(text);
    return found;
}

/// The lines that `to` has more of than `from`, blank ones aside.
std::multiset<std::string> gained(const std::string& from, const std::string& to) {
    std::multiset<std::string> lines = absl::StrSplit(to, '\n', absl::SkipWhitespace());
    for (const std::string& line : Lines(absl::StrSplit(from, '\n'))) lines.extract(line);
    return lines;
}

std::string side_of(const std::string& diff, char sign) {
    std::string text;
    for (const std::string_view line : absl::StrSplit(diff, '\n')) {
        if (line.starts_with(sign)) text.append(line.substr(1)).append("\n");
    }
    return text;
}

void check_example(const std::string& rule, const std::string& section) {
    const Lines modules = blocks(section, "python");
    const Lines diffs = blocks(section, "diff");
    REQUIRE_FALSE(modules.empty());
    Sample sample{.head = {{"sample.py", modules.back()}},
                  .config = absl::StrJoin(blocks(section, "yaml"), ""),
                  .rules = {rule}};
    for (const std::string& settings : blocks(section, "toml"))
        sample.base["pyproject.toml"] = sample.head["pyproject.toml"] = settings;
    if (modules.size() > 1) sample.base["sample.py"] = modules.front();
    const checks::Report report = review(sample);
    const std::string fixed = with_fixes(sample.head, report).at("sample.py");
    INFO(describe(report), "after its fixes:\n", fixed);
    CHECK_FALSE(report.findings.empty());
    const std::string diff = absl::StrJoin(diffs, "");
    const std::string removed = side_of(diff, '-');
    const std::string added = side_of(diff, '+');
    CHECK((gained(modules.back(), fixed) == gained(removed, added)));
    CHECK((gained(fixed, modules.back()) == gained(added, removed)));
}

TEST_CASE("the READMEs count the rules") {
    const std::size_t count = checks::list_rules().size();
    CHECK(read_file(source_dir() / "README.md").contains(fmt::format(" {} rules", count)));
    CHECK(read_file(source_dir() / "README.zh.md").contains(fmt::format(" {} 条规则", count)));
}

TEST_CASE("the manual gives each rule's severity, presets, example and fix as they are") {
    const char* filter = std::getenv("DOCENT_CASES");
    const auto manual = sections();
    if (filter == nullptr) CHECK(manual.size() == checks::list_rules().size());
    for (const checks::RuleInfo& rule : checks::list_rules()) {
        if (filter != nullptr && !(rule.name + ": manual").contains(filter)) continue;
        INFO(rule.name);
        CHECK(manual.contains(rule.name));
        if (!manual.contains(rule.name)) continue;
        const std::string& section = manual.at(rule.name);
        CHECK(section.contains(fmt::format("Severity: {}. Presets: {}strict, paddle.", name_of(rule.severity),
                                           rule.in_default_preset ? "default, " : "")));
        check_example(rule.name, section);
    }
}

}  // namespace
}  // namespace docent::testing
