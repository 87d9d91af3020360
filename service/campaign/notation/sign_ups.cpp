#include "service/campaign/notation/sign_ups.hpp"

#include <algorithm>
#include <optional>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>

#include "service/campaign/notation/tidied.hpp"
#include "webhooks/said_lines.hpp"

namespace docent::campaign {
namespace {

using Kind = SignUp::Kind;

constexpr std::string_view kGivingUp = "(?:取消|放弃|撤销|撤回)(?:报名|认领)|放弃";

/// Without emphasis, and without the marks of a list item or heading.
std::string undecorated(std::string_view line) {
    static const RE2 opening(R"(^(?:[-*+] |#+ |\d\. )?[ ,]*)");
    auto text = absl::StrReplaceAll(line, {{"**", ""}, {"__", ""}, {"&nbsp;", " "}});
    RE2::Replace(&text, opening, "");
    return text;
}

bool says_giving_up(std::string_view rest) {
    static const RE2 giving_up("^[ ,:(]*(?:我|已|先)?(?:" + std::string(kGivingUp) + ")");
    static const RE2 question(R"(吗|么|\?)");
    return RE2::PartialMatch(rest, giving_up) && !RE2::PartialMatch(rest, question);
}

std::optional<SignUp> read_command(std::string_view line) {
    static const RE2 command(R"(/(?:docent )?(claim|take|unclaim)(?:$|[ :][ ,]*|(#)))");
    std::string_view name;
    std::string_view hash;
    if (!RE2::Consume(&line, command, &name, &hash)) return std::nullopt;
    if (!hash.empty()) line = {hash.begin(), line.end()};
    SignUp sign_up{.kind = name == "unclaim" ? Kind::Release : Kind::Claim, .named = take_named_ids(line)};
    // Other bots use "/take" alone to assign an issue.
    sign_up.command = name != "take" || !sign_up.named.list.empty();
    return sign_up;
}

/// "【1】【2】" and "1（sin）、2（cos）" as "1,2".
std::string as_plain_list(std::string_view text) {
    static const RE2 between_brackets(R"(\][ ,]*\[)");
    static const RE2 aside(R"((\d) ?\([^()]*\) ?,)");
    const bool bracketed = absl::ConsumePrefix(&text, "[");
    std::string list(text);
    if (bracketed) RE2::GlobalReplace(&list, between_brackets, ",");
    RE2::GlobalReplace(&list, aside, R"(\1,)");
    return list;
}

/// "【报名】：1", "认领 1", "放弃 1"
std::optional<SignUp> read_phrase(std::string_view line) {
    static const RE2 phrase(R"((\[)?(?:()" + std::string(kGivingUp) +
                            R"(|取消\])|报名|认领)(?:一下)?(?:任务|赛题|题目)?\]? ?(:)?[ ,:;]*)");
    std::string_view bracket;
    std::string_view giving_up;
    std::string_view colon;
    if (!RE2::Consume(&line, phrase, &bracket, &giving_up, &colon)) return std::nullopt;
    const auto listed = as_plain_list(line);
    line = listed;
    auto named = take_named_ids(line);
    // Without a bracket or a colon the word may just open a sentence: "报名 3 天后截止".
    if (bracket.empty() && colon.empty() && (named.list.empty() || starts_with_unit(line)))
        return std::nullopt;
    const bool releases = !giving_up.empty() || says_giving_up(line);
    return SignUp{.kind = releases ? Kind::Release : Kind::Claim, .named = std::move(named)};
}

/// "A-1 放弃"
std::optional<SignUp> read_afterthought(std::string_view line) {
    if (line.starts_with('#')) return std::nullopt;
    auto named = take_named_ids(line);
    if (named.list.empty() || !says_giving_up(line)) return std::nullopt;
    return SignUp{.kind = Kind::Release, .named = std::move(named)};
}

std::optional<SignUp> read_line(std::string_view line) {
    const auto text = undecorated(line);
    return read_command(line).or_else([&] { return read_phrase(text); }).or_else([&] {
        return read_afterthought(text);
    });
}

/// GitHub also strikes out between single tildes. Those of a range have an id on both sides.
std::string with_double_strokes(std::string line) {
    static const RE2 single(R"((^|[:,\]] ?)~([^~ ](?:[^~]*[^~ ])?)~($|[, ]))");
    // Neighbours share the comma between them, so one pass finds only every other one.
    for (int pass = 0; pass < 2; ++pass) RE2::GlobalReplace(&line, single, R"(\1~~\2~~\3)");
    return line;
}

/// A line is read with and without what is struck out. Claims that only the first reading has are given up.
void read_struck_line(const std::string& line, std::vector<SignUp>& found) {
    static const RE2 struck_text("~~.*?~~|<(?:del|s|strike)>.*?</(?:del|s|strike)>");
    static const RE2 strokes("~~|</?(?:del|s|strike)>");
    auto standing = line;
    auto whole = line;
    const bool has_struck = RE2::GlobalReplace(&standing, struck_text, ",") > 0;
    auto now = read_line(standing);
    RE2::GlobalReplace(&whole, strokes, " ");
    auto once = has_struck ? read_line(tidied_lower(whole)) : std::nullopt;
    if (once && (once->kind == Kind::Claim || (!now && standing.contains("放弃")))) {
        if (now) once->named.list.remove(now->named.list);
        if (now && now->named.list.empty()) now.reset();
        once->kind = Kind::Release;
        once->struck = true;
        if (!once->named.list.spelt().empty()) found.push_back(*std::move(once));
    }
    if (now) found.push_back(*std::move(now));
}

/// The form of the early hackathons: 【序号】 and 【状态】, in either order, on one line or two.
class OldForm {
public:
    void read(std::string_view line, std::vector<SignUp>& found) {
        static const RE2 field(R"(\[?(?:任务|赛题)?(队名|序号|状态)[\]:][ :]*(\[?(?:[^\[]|\[\d)*))");
        std::string_view name;
        for (std::string_view value; RE2::Consume(&line, field, &name, &value);) {
            if (name == "序号") number_ = std::string(absl::StripPrefix(value, "["));
            if (name == "状态") status_ = std::string(value);
        }
        if (!number_ || !status_) return;
        std::string_view number = *number_;
        if (says_giving_up(*status_)) {
            found.push_back({.kind = Kind::Release, .named = take_named_ids(number)});
        } else if (status_->contains("报名")) {
            found.push_back({.kind = Kind::Claim, .named = take_named_ids(number)});
        }
        *this = {};
    }

private:
    std::optional<std::string> number_;
    std::optional<std::string> status_;
};

}  // namespace

std::vector<SignUp> read_sign_ups(std::string_view comment) {
    static const RE2 awaits_ids(R"(\[(?:取消)?报名\] ?:?)");
    static const RE2 starts_with_id(R"(^(?:[a-z]-?|no\.? ?)?\d)");
    const auto lines = webhooks::said_lines(comment);
    std::vector<SignUp> found;
    OldForm old_form;
    for (std::size_t index = 0; index < lines.size() && found.size() < kMaxSignUps; ++index) {
        auto line = tidied_lower(lines[index]);
        if (index + 1 < lines.size() && RE2::FullMatch(line, awaits_ids)) {
            if (const auto next = tidied_lower(lines[index + 1]); RE2::PartialMatch(next, starts_with_id))
                line += next;
        }
        const auto earlier = found.size();
        old_form.read(undecorated(line), found);
        read_struck_line(with_double_strokes(line), found);
        for (auto& sign_up : found | std::views::drop(earlier)) sign_up.line = index;
    }
    return found;
}

}  // namespace docent::campaign
