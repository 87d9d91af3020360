#include "service/campaign/reports/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <re2/re2.h>

#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/reports/roster_line.hpp"

namespace docent::campaign {
namespace {

constexpr std::string_view kExcusedNote = " (请假 / excused)";

bool is_on_roster(const ListItem& item) {
    return !item.box.empty() && !item.person.login.empty();
}

std::vector<ListItem> listed_in(std::string_view body) {
    std::vector<ListItem> found;
    std::set<std::string> seen;
    for (const auto line : shown_lines(body)) {
        auto item = read_list_item(line);
        if (item && is_on_roster(*item) && seen.insert(absl::AsciiStrToLower(item->person.login)).second)
            found.push_back(*std::move(item));
    }
    return found;
}

/// Items with no other line between them.
std::vector<std::vector<ListItem>> lists_in(std::string_view body) {
    std::vector<std::vector<ListItem>> lists(1);
    for (const auto line : shown_lines(body)) {
        if (auto item = read_list_item(line)) {
            lists.back().push_back(*std::move(item));
        } else if (!lists.back().empty()) {
            lists.emplace_back();
        }
    }
    return lists;
}

std::string_view with_line_end(std::string_view body, std::string_view line) {
    const auto start = static_cast<std::size_t>(line.data() - body.data());
    const auto end = body.find('\n', start);
    return body.substr(start, end == std::string_view::npos ? end : end - start + 1);
}

void write_line(const ListItem& listed, const RosterLine& wanted, Splice& written) {
    if (listed.person.ticked != wanted.ticked) written.replace(listed.box, wanted.ticked ? "[x]" : "[ ]");
    if (!wanted.excused) {
        for (const auto excuse : listed.excuses) written.replace(excuse, "");
    }
    if (!listed.person.excused && wanted.excused) {
        written.insert_after(absl::StripTrailingAsciiWhitespace(listed.line), std::string(kExcusedNote));
    }
}

std::string with_counts(std::string_view body, const std::vector<RosterLine>& lines) {
    static const RE2 members(R"([总總]人[数數][:： *]*(\d+|x+))");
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

std::vector<checks::Message> unread_roster_lines(std::string_view body) {
    std::vector<checks::Message> unread;
    std::set<std::string> seen;
    for (const auto& list : lists_in(body)) {
        // An issue may have other lists: of mentors, or of things to do.
        const bool is_roster = std::ranges::any_of(list, is_on_roster);
        for (const auto& item : list) {
            const bool mentions = item.line.contains('@') || item.line.contains("＠");
            const char* key = item.doubt;
            if (item.box.empty()) {
                const bool is_a_note = item.line.starts_with("  ") || item.person.login.empty();
                key = is_roster && !is_a_note ? "reports.unread.box" : nullptr;
            } else if (item.person.login.empty()) {
                key = !item.struck && (is_roster || mentions) ? "reports.unread.login" : nullptr;
            } else if (!seen.insert(absl::AsciiStrToLower(item.person.login)).second) {
                key = "reports.unread.repeated";
            }
            if (key != nullptr) unread.push_back(about_line(key, item.line));
        }
    }
    return unread;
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
