#include "tests/checks/rules/case_file.hpp"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "checks/model/goal.hpp"

namespace docent::testing {

namespace {

using Lines = std::vector<std::string>;

void add_file(Sample& sample, const std::string& path, const Lines& lines) {
    std::string base;
    std::string head;
    bool in_base = lines.empty();
    bool in_head = lines.empty();
    for (const std::string& line : lines) {
        const char sign = line.empty() ? ' ' : line.front();
        if (!std::string_view(" +-").contains(sign)) throw std::runtime_error("no sign before: " + line);
        const std::string text = (line.empty() ? line : line.substr(1)) + "\n";
        if (sign != '+') base += text;
        if (sign != '-') head += text;
        in_base |= !line.empty() && sign != '+';
        in_head |= !line.empty() && sign != '-';
    }
    if (in_base) sample.base[path] = base;
    if (in_head) sample.head[path] = head;
}

void add_section(RuleCase& to, const std::string& heading, Lines lines) {
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    const auto [kind, argument] =
        std::pair<std::string, std::string>(absl::StrSplit(heading, absl::MaxSplits(' ', 1)));
    const std::string text = absl::StrJoin(lines, "\n") + "\n";
    if (kind == "config") {
        to.sample.config = text;
    } else if (kind == "also") {
        to.sample.rules.append_range(
            Lines(absl::StrSplit(argument, absl::ByAnyChar(", "), absl::SkipEmpty())));
    } else if (kind == "file") {
        add_file(to.sample, argument, lines);
    } else if (kind == "finds") {
        to.finds = lines;
    } else if (kind == "fixed") {
        to.fixed.emplace_back(argument, text);
    } else if (kind == "says") {
        to.says = lines;
    } else if (kind == "unchecked") {
        to.unchecked = lines;
    } else if (heading == "no fix") {
        to.no_fix = true;
    } else if (kind == "goal") {
        to.sample.goal = checks::goals().at(argument);
    } else if (kind == "audit") {
        to.sample.mode = checks::Mode::Audit;
    } else {
        throw std::runtime_error(to.name + ": unknown section " + heading);
    }
}

}  // namespace

std::vector<RuleCase> read_cases(const std::string& rule, std::string_view text) {
    const std::string all = "\n" + std::string(text);
    std::vector<RuleCase> cases;
    for (const std::string& one : Lines(absl::StrSplit(all, "\n=== ")) | std::views::drop(1)) {
        const Lines sections = absl::StrSplit(one, "\n--- ");
        RuleCase& made = cases.emplace_back(
            RuleCase{.name = rule + ": " + one.substr(0, one.find('\n')), .sample = {.rules = {rule}}});
        for (const std::string& section : sections | std::views::drop(1)) {
            const Lines lines = absl::StrSplit(section, '\n');
            add_section(made, lines.front(), {lines.begin() + 1, lines.end()});
        }
    }
    return cases;
}

}  // namespace docent::testing
