#include "service/campaign/notation/report_name.hpp"

#include <array>
#include <chrono>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "service/campaign/notation/tidied.hpp"
#include "service/campaign/notation/title.hpp"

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

/// Its month and day, where the year puts it before `first` or over a year after, or is no year at all.
std::optional<year_month_day> date_in_mended_year(std::string_view text, year_month_day first) {
    static const RE2 garbled_year(R"(\d{3,5}[._/年-])");
    // Longer than any period that people report on, and too short for two dates that were merely swapped.
    constexpr std::chrono::days kLongest{92};
    auto rest = text;
    auto date = RE2::Consume(&rest, garbled_year) ? date_without_year(rest, first) : std::nullopt;
    if (!date) date = take_date(text);
    if (!date) return std::nullopt;
    for (const auto year : {first.year(), first.year() + std::chrono::years(1)}) {
        const auto mended = year / date->month() / date->day();
        const auto length = storage::Day(mended) - storage::Day(first);
        if (mended.ok() && length > std::chrono::days(0) && length <= kLongest) return mended;
    }
    return std::nullopt;
}

/// Takes a date and what parts it from the next.
std::optional<year_month_day> take_start(std::string_view& text) {
    // People fill in the template's "2023.mm1.dd1" and leave some of it standing.
    static const RE2 between(R"((?:\.?dd\d|\.md)?(?:[^0-9a-z]|to){1,8})");
    const auto first = text.starts_with('2') ? take_date(text) : std::nullopt;
    return first && RE2::Consume(&text, between) ? first : std::nullopt;
}

/// "user20010203 2024.12.13~2024.12.27": digits alone, and then a whole pair of dates.
bool is_part_of_a_login(std::string_view text, std::string_view rest) {
    static const RE2 digits_alone(R"(^\d{8,}[^~\d])");
    const auto second = RE2::PartialMatch(text, digits_alone) ? take_start(rest) : std::nullopt;
    return second && take_date(rest).or_else([&] { return date_without_year(rest, *second); });
}

enum class Years { AsTyped, Mended };

std::optional<storage::Days> days_in(std::string_view text, Years years = Years::Mended) {
    for (; !text.empty(); text.remove_prefix(1)) {
        auto rest = text;
        const auto first = take_start(rest);
        if (!first || is_part_of_a_login(text, rest)) continue;
        auto after = rest;
        auto last = take_date(after).or_else([&] { return date_without_year(rest, *first); });
        // In January it is the start's year that people get wrong, and the overlap still finds the period.
        const bool too_far = last && storage::Day(*last) - storage::Day(*first) > std::chrono::years(1) &&
                             first->month() != std::chrono::January;
        if (years == Years::Mended && (!last || *last < *first || too_far))
            last = date_in_mended_year(rest, *first).or_else([&] { return last; });
        if (!last) continue;
        if (*last < *first) return std::nullopt;
        return storage::Days{*first, *last};
    }
    return std::nullopt;
}

/// `tidied_lower`, with dates that were run together parted.
std::string with_dates_parted(std::string_view typed) {
    static const RE2 dotted(R"((\d[._/-]\d\d?)(20\d\d[._/-]\d))");
    static const RE2 compact(R"((20\d\d[01]\d[0-3]\d)(20\d\d[01]\d[0-3]\d))");
    auto text = tidied_lower(typed.substr(0, kMaxNameBytes));
    RE2::GlobalReplace(&text, dotted, R"(\1~\2)");
    RE2::GlobalReplace(&text, compact, R"(\1~\2)");
    return text;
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
    return days_in(with_dates_parted(text), Years::AsTyped);
}

ReportName read_report_name(std::string_view title_or_path) {
    // A slash between two digits belongs to a date, unless a year follows it.
    static const RE2 path(R"((?s)(.*)/(.*))");
    static const RE2 slashed_date(R"((\d{4}|\D\d\d?)/(\d\d?)(?:/(\d\d?))?\b)");
    static const RE2 report_folder("report|周报");
    static const RE2 name_and_days(R"((?:(?:add|create|update) )?(?:[^ \[]+ ?)?20\d\d[^a-z]*(?:md)?)");
    static const RE2 other_tag(R"(\[[a-z ]*(?:meet|record|note))");
    static const RE2 picture(R"(\.(?:png|jpe?g|gif|svg|webp)$)");
    if (is_revert(title_or_path)) return {};
    auto text = with_dates_parted(title_or_path);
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
