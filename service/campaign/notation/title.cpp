#include "service/campaign/notation/title.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>

#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

/// GitHub allows 256 characters. What lies far beyond that is no title.
constexpr std::size_t kMaxTitleBytes = 4096;

bool is_partial(std::string_view title) {
    // A hyphenated word such as "multi-part upload" is not the flag.
    static const RE2 flag(R"((?:^|[^a-z])- ?part(?:$|[^a-z])|-part(?:$| ?[^a-z ]))");
    return RE2::PartialMatch(title, flag);
}

/// Walks a title once, collecting ids.
class Scanner {
public:
    explicit Scanner(std::string_view title) : typed_(tidied(title)) {
        static const RE2 code("`[^`]*`");
        RE2::GlobalReplace(&typed_, code, "`");
        text_ = absl::AsciiStrToLower(typed_);
    }

    IdList ids() && {
        while (at_ < text_.size()) {
            if (take_group() || take_tagged_group() || take_after_keyword()) continue;
            if (text_[at_] == '[') in_brackets_ = true;
            if (text_[at_] == ']') in_brackets_ = false;
            ++at_;
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return std::string_view(text_).substr(at_); }
    [[nodiscard]] unsigned char before() const {
        return at_ == 0 ? ' ' : static_cast<unsigned char>(typed_[at_ - 1]);
    }

    bool accept(const IdList& list, std::string_view after) {
        if (list.empty()) return false;
        found_.add(list);
        at_ = text_.size() - after.size();
        return true;
    }

    /// "[A-1, A-2]"
    bool take_group() {
        static const RE2 closing(R"([, ]*(?:-? ?part ?\d*)?\])");
        static const RE2 code_or_version(R"((?:(?:[a-z]\d{3,4}|v\d+|x86|x64)[,/& ]*)+\])");
        auto text = rest();
        if (!absl::ConsumePrefix(&text, "[")) return false;
        if (auto probe = text; RE2::Consume(&probe, code_or_version)) return false;
        const bool plain_numbers =
            !text.empty() && absl::ascii_isdigit(static_cast<unsigned char>(text.front()));
        if (plain_numbers && is_subscript_or_shape()) return false;
        const auto list = take_ids(text);
        return RE2::Consume(&text, closing) && accept(list, text);
    }

    /// "[B-93 BUAA]", "[BUAA B-93]". Beside a word, only an id with its letter and hyphen is beyond doubt.
    bool take_tagged_group() {
        static const RE2 group(R"(\[(?:[a-z]{2,} )?([a-z]-\d[^\[\]]*?)(?: [a-z]{2,})?\])");
        auto text = rest();
        std::string_view inside;
        if (!RE2::Consume(&text, group, &inside)) return false;
        const auto list = take_ids(inside);
        return inside.empty() && accept(list, text);
    }

    /// "dims[0]", or "[2, 3]" in the prose after the ids.
    [[nodiscard]] bool is_subscript_or_shape() const {
        const auto earlier = absl::StripTrailingAsciiWhitespace(std::string_view(text_).substr(0, at_));
        return absl::ascii_isalnum(before()) || before() == ')' ||
               (!found_.empty() && !earlier.ends_with(']'));
    }

    /// "No.12", "task 184-185", "[task cleanup 376~381]"
    bool take_after_keyword() {
        static const RE2 keyword(R"((nos?|tasks?|任务)([.。:,_ -]{0,3}))");
        static const RE2 one_word("[a-z]+ ");
        auto text = rest();
        std::string_view word;
        std::string_view gap;
        if (!RE2::Consume(&text, keyword, &word, &gap) || !is_keyword(word, gap)) return false;
        // "[Hackathon No.]12"
        const bool closes = in_brackets_ && word == "no" && absl::ConsumePrefix(&text, "]");
        if (closes) text = absl::StripLeadingAsciiWhitespace(text);
        auto list = take_ids(text);
        if (closes && !list.empty()) in_brackets_ = false;
        if (list.empty() && in_brackets_ && word.starts_with("task") && RE2::Consume(&text, one_word)) {
            list = take_ids(text);
            if (!text.starts_with(']')) return false;
        }
        const bool is_amount = !gap.contains('.') && starts_with_unit(text);
        return !is_amount && accept(list, text);
    }

    [[nodiscard]] bool is_keyword(std::string_view word, std::string_view gap) const {
        const bool capital = absl::ascii_isupper(static_cast<unsigned char>(typed_[at_]));
        if (word == "任务") return true;
        if (absl::ascii_isalpha(before()) && !(capital && absl::ascii_islower(before()))) return false;
        if (word.starts_with("task")) return !gap.contains(',') && (in_brackets_ || before() != '-');
        // In "no 2 ways" it is only a word.
        return capital || in_brackets_ || gap.empty() || gap.contains('.');
    }

    std::string typed_;
    std::string text_;  ///< `typed_` in lower case.
    std::size_t at_ = 0;
    bool in_brackets_ = false;
    IdList found_;
};

}  // namespace

std::string title_for(const config::Campaign& campaign, const std::vector<std::string>& ids) {
    // A marker may be only the start of a bracket, or have none.
    auto marker = campaign.markers.front();
    const auto plain = tidied(marker);
    if (!plain.contains('[')) marker.insert(0, "[");
    if (!plain.contains(']')) marker += marker.contains("【") ? "】" : "]";
    return absl::StrCat(marker, "[", absl::StrJoin(ids, ", "), "]");
}

bool is_revert(std::string_view title) {
    // A login may start with the word: "[WeeklyReport] revert-it". So may a file's name.
    static const RE2 revert(R"(^(?:\[[^\]]*\] ?)*\[?(?:revert(?:s|ed)?(?:$|[^\w./-])|回滚(?:$|[^\p{Han}])))");
    return RE2::PartialMatch(tidied_lower(title.substr(0, kMaxTitleBytes)), revert);
}

Title read_title(std::string_view title, const std::vector<config::Campaign>& campaigns) {
    title = title.substr(0, kMaxTitleBytes);
    const auto text = tidied_lower(title);
    const auto campaign = std::ranges::find_if(campaigns, [&](const config::Campaign& candidate) {
        return std::ranges::any_of(candidate.markers, [&](const std::string& marker) {
            return text.contains(tidied_lower(marker));
        });
    });
    if (campaign == campaigns.end()) return {};
    if (is_revert(text)) return {.campaign = &*campaign, .reverts = true};
    return {.campaign = &*campaign, .tasks = Scanner(title).ids(), .partial = is_partial(text)};
}

std::vector<std::string> folders_in_title(std::string_view title) {
    static const RE2 whole(R"(([\w.-]+(?:/[\w.-]+)*)/\*+(?:\.pyi?)?(?:$|[^\w./*]))");
    const auto text = tidied(title.substr(0, kMaxTitleBytes));
    std::string_view rest = text;
    std::vector<std::string> folders;
    for (std::string folder; RE2::FindAndConsume(&rest, whole, &folder);) folders.push_back(folder);
    return folders;
}

}  // namespace docent::campaign
