#include "service/campaign/reports/roster_line.hpp"

#include <re2/re2.h>

#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

/// A real name may stand before the login. One in brackets after a name, or after "导师", may be a mentor's.
/// Takes `rest` to after the login.
std::string take_login(std::string_view& rest) {
    static const RE2 mention(R"(([^@＠]*)[@＠]([A-Za-z0-9Ａ-Ｚａ-ｚ０-９][\wＡ-Ｚａ-ｚ０-９－-]*))");
    static const RE2 domain(R"(^\.[A-Za-z]{2})");
    static const RE2 team(R"(^/\w)");
    static const RE2 someone_elses(R"(\([^)]*$|(?:导师|mentor|助教)[: ]*$)");
    const auto whole = rest;
    std::string_view earlier;
    for (std::string_view login; RE2::Consume(&rest, mention, &earlier, &login);) {
        const bool is_address =
            RE2::PartialMatch(rest, domain) && !earlier.empty() && trimmed(earlier).end() == earlier.end();
        if (is_address || RE2::PartialMatch(rest, team)) continue;
        if (!RE2::PartialMatch(tidied_lower({whole.begin(), earlier.end()}), someone_elses))
            return tidied(login);
    }
    return {};
}

/// Each clause counts alone: "上周请假，本周正常".
void read_excuses(std::string_view notes, ListItem& item) {
    static const RE2 clause(R"(( ?[(（\[【])?([^()（）\[\]【】,，;；。]+)([)）\]】])?)");
    static const RE2 word(
        R"((?i)( ?(?:请假 / excused|\p{Han}*[请請病事休]假\p{Han}*|\b(?:un)?excused\b|\bon leave\b)))");
    static const RE2 denied(
        R"((?:未|没有?|不(?:再|用|需要?)?|无需?|非|取消)[请病事休]假|假(?:已?(?:取消|结束|撤销)|: ?[否无])|销假|)"
        R"(unexcused|(?:\b(?:not|never|no longer)|n['’]t)(?: be| been| yet)? (?:excused|on leave)|excused: ?no\b)");
    static const RE2 unsure(
        R"([上下前]个?(?:双?周|期|次|月)|曾|之前|请假过|[未没不待吗?]|如需|若|\b(?:last|next|previous(?:ly)?|was|until|if|not|pending)\b)");
    std::string_view opening;
    std::string_view text;
    for (std::string_view closing; RE2::FindAndConsume(&notes, clause, &opening, &text, &closing);) {
        std::string_view excuse;
        if (!RE2::PartialMatch(text, word, &excuse)) continue;
        const auto said = tidied_lower(text);
        if (RE2::PartialMatch(said, denied)) continue;
        if (RE2::PartialMatch(said, unsure)) {
            item.doubt = "reports.unread.excuse";
        } else {
            item.excuses.push_back(opening.empty() || closing.empty()
                                       ? excuse
                                       : std::string_view(opening.begin(), closing.end()));
        }
    }
    item.person.excused = !item.excuses.empty();
    if (item.person.excused) item.doubt = nullptr;
}

}  // namespace

std::optional<ListItem> read_list_item(std::string_view line) {
    static const RE2 opening(
        R"(((?:[-*+－＊＋•·]|\d+[.、)）．])[\s\pZ]*)?([\[［【][\s\pZ]*([^\s\pZ\]］】@＠]?\x{FE0F}?)[\s\pZ]*[\]］】])?)");
    static const RE2 tick(R"([xv√✓✔✅☑]|)");
    static const RE2 struck(R"(^[^@＠]*(?:~|～～|<(?:del|s|strike)>)[^@＠~]*[@＠][^~]*(?:~|～～|</))");
    ListItem item{.line = line};
    auto rest = trimmed(line);
    std::string_view bullet;
    std::string_view mark;
    RE2::Consume(&rest, opening, &bullet, &item.box, &mark);
    // "[1]" alone opens a footnote.
    const bool known_mark = RE2::FullMatch(tidied_lower(mark), tick);
    if (bullet.empty() && (item.box.empty() || !known_mark)) return std::nullopt;
    item.struck = RE2::PartialMatch(rest, struck);
    if (item.struck) return item;
    item.person = {.login = take_login(rest), .ticked = known_mark && !mark.empty()};
    if (!item.person.login.empty()) read_excuses(rest, item);
    if (!known_mark) item.doubt = "reports.unread.mark";
    return item;
}

}  // namespace docent::campaign
