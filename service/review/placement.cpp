#include "service/review/placement.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "service/messages/markup.hpp"
#include "webhooks/fields.hpp"

namespace docent::review {
namespace {

using checks::Edit;
using checks::Finding;

/// A suggestion is never cut, so it must leave room for the rest of its comment.
constexpr std::size_t kMaxSuggestionBytes = 20'000;

/// The fix's only edit, if one click on it gives exactly the file that was verified.
const Edit* one_click_edit(const Finding& finding) {
    if (!finding.fix || !finding.fix->one_click || finding.fix->edits.size() != 1) {
        return nullptr;
    }
    const Edit& edit = finding.fix->edits.front();
    const bool fits =
        edit.replacement.size() <= kMaxSuggestionBytes && messages::fences_verbatim(edit.replacement);
    return fits && edit.path == finding.path ? &edit : nullptr;
}

class Planner {
public:
    Planner(const Diff& diff, std::vector<Edit> offered) : diff_(diff), offered_(std::move(offered)) {}

    void place(Finding finding) {
        const Edit* edit = suggestible(finding);
        const std::optional<LineRange> lines = edit != nullptr ? edit->lines : anchor_of(finding);
        if (plan_.comments.size() >= kMaxComments) {
            ++plan_.left_over;
        } else if (!lines) {
            plan_.unanchored.push_back(std::move(finding));
        } else {
            Layout layout = layout_of(finding, *lines, edit);
            if (edit != nullptr) {
                offered_.push_back(*edit);
            }
            plan_.comments.push_back(
                {.finding = std::move(finding), .lines = *lines, .layout = std::move(layout)});
        }
    }

    ReviewPlan take() && { return std::move(plan_); }

private:
    [[nodiscard]] std::optional<LineRange> anchor(const std::string& path, LineRange lines) const {
        const auto file = diff_.find(path);
        return file == diff_.end() ? std::nullopt : anchor_in(file->second.hunks, lines);
    }

    [[nodiscard]] std::optional<LineRange> anchor_of(const Finding& finding) const {
        return anchor(finding.path, finding.lines).or_else([&] {
            return finding.cause.and_then([&](LineRange cause) { return anchor(finding.path, cause); });
        });
    }

    [[nodiscard]] const Edit* suggestible(const Finding& finding) const {
        const Edit* edit = one_click_edit(finding);
        if (edit == nullptr || anchor(edit->path, edit->lines) != edit->lines) {
            return nullptr;
        }
        // GitHub shows a suggestion whose range spans a deleted line, but lets nobody commit it.
        const std::set<int>& gaps = diff_.at(edit->path).after_deletions;
        if (gaps.upper_bound(edit->lines.first) != gaps.upper_bound(edit->lines.last)) {
            return nullptr;
        }
        const bool taken = std::ranges::any_of(offered_, [&](const Edit& other) {
            return other.path == edit->path && other.lines.overlaps(edit->lines);
        });
        return taken ? nullptr : edit;
    }

    [[nodiscard]] Layout layout_of(const Finding& finding, LineRange lines, const Edit* suggestion) const {
        const Edit* edit = one_click_edit(finding);
        Layout layout{.suggested_over = suggestion != nullptr ? checks::digest({suggestion->original}) : "",
                      .shares_fix = edit != nullptr && std::ranges::contains(offered_, *edit),
                      .location = lines.overlaps(finding.lines) ? "" : location_of(finding)};
        const auto first = std::ranges::find_if(plan_.comments, [&](const PlacedComment& earlier) {
            return earlier.finding.rule == finding.rule && earlier.finding.message.key == finding.message.key;
        });
        if (first == plan_.comments.end()) {
            return layout;
        }
        // Without a suggestion, the details are all that tells the author what to do here.
        const bool own_details = first->finding.message.args != finding.message.args;
        if (suggestion != nullptr || layout.shares_fix || !own_details) {
            layout.explained_at = location_of(first->finding);
            layout.own_details = own_details;
        }
        return layout;
    }

    const Diff& diff_;
    std::vector<Edit> offered_;
    ReviewPlan plan_;
};

}  // namespace

std::string serialise(const Layout& layout) {
    const nlohmann::json json{{"suggested_over", layout.suggested_over},
                              {"shares_fix", layout.shares_fix},
                              {"location", layout.location},
                              {"explained_at", layout.explained_at},
                              {"own_details", layout.own_details}};
    return checks::json_text(json);
}

Layout read_layout(std::string_view text) {
    const nlohmann::json json = webhooks::parse_json(text).value_or(nullptr);
    return {.suggested_over = webhooks::text_field(json, "suggested_over"),
            .shares_fix = webhooks::flag_field(json, "shares_fix"),
            .location = webhooks::text_field(json, "location"),
            .explained_at = webhooks::text_field(json, "explained_at"),
            .own_details = webhooks::flag_field(json, "own_details")};
}

std::string location_of(const Finding& finding) {
    return fmt::format("{}:{}", finding.path, finding.lines.first);
}

const Edit* suggestion_of(const Finding& finding, const Layout& layout) {
    const Edit* edit = one_click_edit(finding);
    return edit != nullptr && checks::digest({edit->original}) == layout.suggested_over ? edit : nullptr;
}

ReviewPlan plan_review(std::vector<Finding> findings, const Diff& diff, std::vector<Edit> offered) {
    std::ranges::stable_sort(findings, {}, &Finding::severity);
    Planner planner(diff, std::move(offered));
    for (Finding& finding : findings) {
        planner.place(std::move(finding));
    }
    return std::move(planner).take();
}

}  // namespace docent::review
