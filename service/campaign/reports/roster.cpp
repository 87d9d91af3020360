#include "service/campaign/reports/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <re2/re2.h>

#include "service/campaign/markdown/lines.hpp"

namespace docent::campaign {
namespace {

constexpr std::string_view kExcusedNote = " (请假 / excused)";

struct Listed {
    RosterLine person;
    std::string_view line;
    std::string_view box;
    std::string_view excuse;
};

std::vector<Listed> listed_in(std::string_view body) {
    // A real name may stand before the login, but a login in brackets after one is a mentor's.
    static const RE2 item(
        R"(^\s*(?:[-*+]|\d+\.)\s*(\[\s?([xX√✓✔✅]?)\s?\])[^@＠~(（]*[@＠]([A-Za-z0-9][\w-]*)(.*))");
    static const RE2 excuse(R"((?i)( ?[(（]?(?:请假 / excused|已?请假|\bexcused\b)[)）]?))");
    std::vector<Listed> found;
    std::set<std::string> seen;
    for (const auto line : shown_lines(body)) {
        Listed listed{.line = line};
        std::string_view tick;
        std::string_view rest;
        if (!RE2::PartialMatch(line, item, &listed.box, &tick, &listed.person.login, &rest)) continue;
        listed.person.ticked = !tick.empty();
        listed.person.excused = RE2::PartialMatch(rest, excuse, &listed.excuse);
        if (seen.insert(absl::AsciiStrToLower(listed.person.login)).second)
            found.push_back(std::move(listed));
    }
    return found;
}

std::string_view with_line_end(std::string_view body, std::string_view line) {
    const auto start = static_cast<std::size_t>(line.data() - body.data());
    const auto end = body.find('\n', start);
    return body.substr(start, end == std::string_view::npos ? end : end - start + 1);
}

void write_line(const Listed& listed, const RosterLine& wanted, Splice& written) {
    if (listed.person.ticked != wanted.ticked) written.replace(listed.box, wanted.ticked ? "[x]" : "[ ]");
    if (listed.person.excused && !wanted.excused) written.replace(listed.excuse, "");
    if (!listed.person.excused && wanted.excused) {
        written.insert_after(absl::StripTrailingAsciiWhitespace(listed.line), std::string(kExcusedNote));
    }
}

std::string with_counts(std::string_view body, const std::vector<RosterLine>& lines) {
    static const RE2 members(R"(总人数[:： *]*(\d+|x+))");
    static const RE2 submitted(R"(已提交[^:：\d]{0,8}[:：][ *]*(\d+|x+))");
    Splice written(body);
    for (const auto line : shown_lines(body)) {
        std::string_view figure;
        if (RE2::PartialMatch(line, members, &figure)) written.replace(figure, std::to_string(lines.size()));
        if (RE2::PartialMatch(line, submitted, &figure)) {
            written.replace(figure, std::to_string(std::ranges::count_if(lines, &RosterLine::ticked)));
        }
    }
    return written.result();
}

}  // namespace

std::vector<RosterLine> read_roster(std::string_view body) {
    std::vector<RosterLine> lines;
    for (auto& listed : listed_in(body)) lines.push_back(std::move(listed.person));
    return lines;
}

std::string write_roster(std::string_view body, const std::vector<RosterLine>& lines) {
    const std::string_view line_end = body.contains("\r\n") ? "\r\n" : "\n";
    std::map<std::string, const RosterLine*> unlisted;
    for (const auto& line : lines) unlisted.emplace(absl::AsciiStrToLower(line.login), &line);

    Splice written(body);
    auto last = body;
    bool ends_line = body.empty() || body.ends_with('\n');
    const auto shown = listed_in(body);
    for (const auto& listed : shown) {
        last = with_line_end(body, listed.line);
        const auto wanted = unlisted.extract(absl::AsciiStrToLower(listed.person.login));
        ends_line = !wanted || last.ends_with('\n');
        if (wanted) {
            write_line(listed, *wanted.mapped(), written);
        } else {
            written.replace(last, "");
        }
    }
    std::string added;
    for (const auto& line : lines) {
        if (unlisted.erase(absl::AsciiStrToLower(line.login)) == 0) continue;
        absl::StrAppend(&added, line.ticked ? "- [x] @" : "- [ ] @", line.login,
                        line.excused ? kExcusedNote : "", line_end);
    }
    if (!added.empty()) {
        written.insert_after(last,
                             absl::StrCat(ends_line ? "" : line_end, shown.empty() ? line_end : "", added));
    }
    auto result = written.result();
    return result == body ? result : with_counts(result, lines);
}

}  // namespace docent::campaign
