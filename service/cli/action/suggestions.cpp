#include "service/cli/action/suggestions.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/readers.hpp"
#include "service/review/comment.hpp"
#include "service/review/posting.hpp"
#include "service/worker/outbox.hpp"

namespace docent::cli {

github::Result<void> post_suggestions(const github::Client& client, const std::string& repository, int number,
                                      const checks::Report& report, const messages::Languages& languages) {
    if (std::ranges::none_of(report.findings, [](const auto& finding) { return finding.fix.has_value(); }))
        return {};
    const auto earlier = github::list_review_comments(client, repository, number);
    if (!earlier) return std::unexpected(earlier.error());
    std::vector<checks::Finding> unsaid;
    std::vector<checks::Edit> offered;
    for (const checks::Finding& finding : report.findings) {
        if (!finding.fix) continue;
        const bool said = std::ranges::any_of(*earlier, [&](const github::ReviewComment& comment) {
            return comment.author.is_bot && worker::has_marker(comment.body, review::comment_key(finding.id));
        });
        if (said) offered.append_range(finding.fix->edits);
        if (!said) unsaid.push_back(finding);
    }
    return review::diff_for(client, repository, number, unsaid)
        .and_then([&](const review::Diff& diff) -> github::Result<void> {
            nlohmann::json comments = nlohmann::json::array();
            for (review::PlacedComment& comment : review::plan_review(unsaid, diff, offered).comments) {
                // The comment that it would point to may not be among these.
                comment.layout.explained_at.clear();
                if (!comment.layout.suggested_over.empty())
                    comments.push_back(review::comment_json(comment, languages));
            }
            if (comments.empty()) return {};
            return client
                .send("POST", fmt::format("/repos/{}/pulls/{}/reviews", repository, number),
                      {{"commit_id", report.head},
                       {"event", "COMMENT"},
                       {"body", messages::markdown({"action.suggestions"}, languages)},
                       {"comments", comments}})
                .transform([](const nlohmann::json&) {});
        });
}

}  // namespace docent::cli
