#include "service/campaign/board/legend.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>
#include <re2/re2.h>

#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

using storage::TaskStatus;
using enum TaskStatus;

/// In the order of the statuses.
constexpr std::array<std::string_view, 6> kEmoji{"🔵", "🙋", "🚧", "🟢", "🟡", kTick};

struct Badge {
    std::string_view words;
    std::string_view colour;
    TaskStatus stage;
};

constexpr Badge kSignedUp{"报名", "2ECC71", Claimed};
constexpr Badge kSubmitted{"提交PR", "F39C12", InReview};
constexpr Badge kPartlyDone{"部分完成", "FFC0CB", InReview};
constexpr Badge kFinished{"完成任务", "9B59B6", Done};
/// Furthest first.
constexpr std::array kBadges{kFinished,
                             kPartlyDone,
                             kSubmitted,
                             Badge{"完成设计文档", "3498DB", Claimed},
                             Badge{"提交RFC", "F1C40F", Claimed},
                             kSignedUp};

}  // namespace

std::string_view emoji_of(TaskStatus status) {
    return kEmoji.at(static_cast<std::size_t>(status));
}

std::optional<TaskStatus> status_by_emoji(std::string_view text) {
    static const RE2 tick(kTickPattern);
    if (RE2::PartialMatch(text, tick)) return Done;
    for (const auto status : {Deferred, Approved, InReview, Claimed, Open}) {
        if (text.contains(emoji_of(status))) return status;
    }
    return std::nullopt;
}

std::string badge_of(TaskStatus stage, bool partial) {
    const auto in_review = partial ? kPartlyDone : kSubmitted;
    const auto unfinished = stage == Claimed ? kSignedUp : in_review;
    const auto badge = stage == Done ? kFinished : unfinished;
    return fmt::format(R"(<img src="https://img.shields.io/badge/状态-{}-{}" />)", badge.words, badge.colour);
}

std::optional<TaskStatus> stage_by_badge(std::string_view text) {
    const auto said = tidied(text);
    for (const auto& badge : kBadges) {
        if (said.contains(badge.words)) return badge.stage;
    }
    return std::nullopt;
}

bool has_partial_badge(std::string_view text) {
    return tidied(text).contains(kPartlyDone.words);
}

std::optional<TaskStatus> status_by_cell(std::string_view text) {
    static const std::array<std::pair<RE2, TaskStatus>, 6> words{{
        {"^(?:open|todo|unclaimed|not |[可待未]认领|未开始|未完成|(?:- )?\\[\\])", Open},
        {"^(?:claimed|assigned|已认领)", Claimed},
        {"^(?:in.(?:review|progress)|wip|(?:进行|迁移|审核|开发)中)", InReview},
        {"^(?:approved|待合入)", Approved},
        {"^(?:deferred|on hold|暂缓|下阶段)", Deferred},
        {"^(?:done|merged|completed?|finished|已?完成|已合[入并]|(?:- )?\\[x\\])", Done},
    }};
    if (const auto shown = status_by_emoji(text).or_else([&] { return stage_by_badge(text); })) return shown;
    static const RE2 decoration(R"(^[*_`]+)");
    auto said = tidied_lower(text);
    RE2::Replace(&said, decoration, "");
    for (const auto& [pattern, status] : words) {
        if (RE2::PartialMatch(said, pattern)) return status;
    }
    return std::nullopt;
}

}  // namespace docent::campaign
