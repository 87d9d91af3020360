#include "service/campaign/notation/report_name.hpp"

#include <array>
#include <chrono>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

using std::chrono::year_month_day;

/// Beyond any title or path that GitHub accepts.
constexpr std::size_t kMaxNameBytes = 4096;

/// "Weekly report" as it gets mistyped, and its Chinese names.
constexpr std::string_view kWords =
    "(?:(?:bi-?)?(?:we{1,3}[akliy]{1,6}|eekly)[ _.-]*r[eopr]{2,5}ts?|每周报[道告]|周报)";

std::optional<year_month_day> valid_date(int year, unsigned month, unsigned day) {
    const year_month_day date{std::chrono::year(year < 100 ? year + 2000 : year), std::chrono::month(month),
                              std::chrono::day(day)};
    return date.ok() ? std::optional(date) : std::nullopt;
}

std::optional<year_month_day> take_date(std::string_view& text) {
    static const std::array<RE2, 4> shapes{
        RE2(R"((20\d\d) ?[.。_/,年-]+ ?0?(\d\d?) ?[.。_/,月-]+ ?0?(\d\d?))"),
        RE2(R"((20\d\d)[._/ -]?(\d\d)[._/ -]?(\d\d))"),
        RE2(R"((20\d\d)(\d\d?)[._](\d\d?))"),
        RE2(R"((2\d)[./](\d\d?)[./](\d\d?))"),
    };
    for (const auto& shape : shapes) {
        auto rest = text;
        int year = 0;
        unsigned month = 0;
        unsigned day = 0;
        if (!RE2::Consume(&rest, shape, &year, &month, &day)) continue;
        if (const auto date = valid_date(year, month, day)) {
            text = rest;
            return date;
        }
    }
    return std::nullopt;
}

/// "08.23", in the year that puts it after `first`.
std::optional<year_month_day> date_without_year(std::string_view text, year_month_day first) {
    static const RE2 shape(R"(^(?:(\d\d?)[._/月-](\d\d?)|(\d\d)(\d\d))(?:$|\D))");
    std::optional<unsigned> month;
    std::optional<unsigned> day;
    std::optional<unsigned> joined_month;
    std::optional<unsigned> joined_day;
    if (!RE2::PartialMatch(text, shape, &month, &day, &joined_month, &joined_day)) return std::nullopt;
    if (!month) std::tie(month, day) = std::tie(joined_month, joined_day);
    const bool new_year = first.month() >= std::chrono::November && *month <= 2;
    return valid_date(static_cast<int>(first.year()) + (new_year ? 1 : 0), *month, *day);
}

std::optional<storage::Days> days_in(std::string_view text) {
    // People fill in the template's "2023.mm1.dd1" and leave some of it standing.
    static const RE2 between(R"((?:\.?dd\d|\.md)?(?:[^0-9a-z]|to){1,8})");
    for (; !text.empty(); text.remove_prefix(1)) {
        auto rest = text;
        const auto first = text.front() == '2' ? take_date(rest) : std::nullopt;
        if (!first || !RE2::Consume(&rest, between)) continue;
        const auto last = take_date(rest).or_else([&] { return date_without_year(rest, *first); });
        if (!last) continue;
        if (*last < *first) return std::nullopt;
        return storage::Days{*first, *last};
    }
    return std::nullopt;
}

/// Whether the words name the thing itself, and are not the subject of a sentence about it.
bool is_called_a_report(std::string_view name, bool has_days) {
    static const std::string words(kWords);
    static const RE2 anywhere(words);
    static const RE2 as_tag(R"(\[)" + words + "|" + words + R"(\])");
    static const RE2 as_name("^" + words + R"((?:$|[^a-z ]| \S+$| \S+ \d)|)" + words + R"((?:[^\pL]|md)*$)");
    static const RE2 handed_in("^(?:add|create|submit) (?:my |the )?" + words + R"( (?:for|of|by) \S+$)");
    static const RE2 about_reports(
        R"(templat|guide|readme|workflow|script|\bci\b|\bf?a?qa?\b|模[板版]|指南|说明)");
    if (RE2::PartialMatch(name, as_tag) || (has_days && RE2::PartialMatch(name, anywhere))) return true;
    return (RE2::PartialMatch(name, as_name) || RE2::PartialMatch(name, handed_in)) &&
           !RE2::PartialMatch(name, about_reports);
}

}  // namespace

std::optional<storage::Days> read_days(std::string_view text) {
    return days_in(tidied_lower(text.substr(0, kMaxNameBytes)));
}

ReportName read_report_name(std::string_view title_or_path) {
    // A slash between two digits belongs to a date, unless a year follows it.
    static const RE2 path(R"((?s)(.*)/(.*))");
    static const RE2 slashed_date(R"((\d{4}|\D\d\d?)/(\d\d?)(?:/(\d\d?))?\b)");
    static const RE2 report_folder("report|周报");
    static const RE2 name_and_days(R"((?:(?:add|create|update) )?(?:[^ \[]+ ?)?20\d\d[^a-z]*(?:md)?)");
    static const RE2 other_tag(R"(\[[a-z ]*(?:meet|record|note))");
    static const RE2 picture(R"(\.(?:png|jpe?g|gif|svg|webp)$)");
    auto text = tidied_lower(title_or_path.substr(0, kMaxNameBytes));
    RE2::GlobalReplace(&text, slashed_date, R"(\1.\2.\3)");
    std::string_view folder;
    std::string_view name = text;
    RE2::FullMatch(text, path, &folder, &name);
    // In a title, what precedes a slash is no folder: "[WeeklyReport] team/name 2024.08.10~2024.08.23".
    if (folder.starts_with('[')) name = text;
    // A report with pictures may get a folder, which then bears the name.
    const auto parent = folder.substr(folder.rfind('/') + 1);
    if (name.ends_with(".md") && !days_in(name) && days_in(parent) && is_called_a_report(parent, true))
        name = parent;
    if (!folder.empty() && RE2::PartialMatch(name, picture)) return {};

    const auto days = days_in(name);
    const bool by_dates_alone =
        days && !RE2::PartialMatch(name, other_tag) &&
        (folder.empty() ? RE2::FullMatch(name, name_and_days) : RE2::PartialMatch(folder, report_folder));
    if (!by_dates_alone && !is_called_a_report(name, days.has_value())) return {};
    return {.is_report = true, .days = days.or_else([&] { return days_in(folder); })};
}

}  // namespace docent::campaign
