#include "service/campaign/notation/wishes.hpp"

#include <array>

#include <re2/re2.h>

#include "service/campaign/notation/tidied.hpp"
#include "webhooks/said_lines.hpp"

namespace docent::campaign {
namespace {

/// A request is made early in a line, and this keeps a long one cheap.
constexpr std::size_t kMaxWishBytes = 1000;

/// What stands before the ids, and what must follow them.
struct Wording {
    RE2 before;
    RE2 after;
};

std::optional<IdList> wish_in(std::string_view line) {
    static const std::array<Wording, 5> wordings{{
        {{R"(\b(?:(?:can|could|may|shall) (?:i|we)|(?:i|we)(?:['’]?d| would) (?:like|love) to|(?:i|we) (?:want|wish) to|)"
          R"(i wanna|i(?:['’]ll| will| can)|let me|if i|happy to)(?: please| also)? )"
          R"((?:take(?: on| up)?|claim|have|work on|pick(?: up)?|do|try|grab|tackle) (?:tasks? |number |issue )?|)"
          R"(\b(?:assign|give) me (?:to )?(?:tasks? )?)"},
         {""}},
        {{R"(\bassign (?:tasks? )?)"}, {"^ to me"}},
        {{R"(\b(?:is|are) (?:tasks? )?)"}, {"^ (?:still )?(?:available|free|unclaimed|up for grabs)"}},
        {{"(?:我们?也?(?:想要?|要|来|可以|能)?|可以|能不?能?|申请)(?:认领|报名|做|领|接)(?:一?下)? "
          "?(?:任务)?[ :]*"},
         {""}},
        {{R"(^(?:请问|你好|您好)?[ ,]*)"},
         {"^ ?(?:这个)?(?:任务)?[还我]*(?:能|可以|有人)(?:认领|报名|做)[吗么]"}},
    }};
    static const RE2 any_task(
        R"((?:this|that|an?|one|another|some) ?(?:of the(?:se)? )?(?:tasks?|one)\b|(?:this|one) ?[?.!]*$|[一这]个任务)");
    for (const auto& [before, after] : wordings) {
        auto rest = line;
        if (!RE2::FindAndConsume(&rest, before)) continue;
        auto list = take_ids(rest, Hashes::Allowed);
        const bool names_tasks = list.empty() ? RE2::Consume(&rest, any_task) : !starts_with_unit(rest);
        if (names_tasks && RE2::PartialMatch(rest, after)) return list;
    }
    return std::nullopt;
}

}  // namespace

std::optional<IdList> read_wish(std::string_view comment) {
    for (const auto& line : webhooks::said_lines(comment)) {
        if (auto wish = wish_in(tidied_lower(std::string_view(line).substr(0, kMaxWishBytes)))) return wish;
    }
    return std::nullopt;
}

}  // namespace docent::campaign
