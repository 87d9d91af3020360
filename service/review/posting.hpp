// Brings a pull request's review comments into line with its findings: posts the new, edits the changed.
#pragma once

#include <string_view>

#include "checks/model/report.hpp"
#include "service/messages/messages.hpp"
#include "service/review/placement.hpp"
#include "service/worker/context.hpp"
#include "webhooks/events.hpp"

namespace docent::review {

inline constexpr std::string_view kReviewJob = "review";
inline constexpr std::string_view kEditCommentJob = "edit-review-comment";

/// One entry of a new review's `comments`.
[[nodiscard]] nlohmann::json comment_json(const PlacedComment& comment, const messages::Languages& languages);

/// What GitHub shows of the files that the findings are in.
[[nodiscard]] github::Result<Diff> diff_for(const github::Client& client, std::string_view repository,
                                            int number, const std::vector<checks::Finding>& findings);

/// Records the report's findings, and asks for a review if any is new and for the edits that are due.
void record_findings(storage::Transaction& transaction, storage::Thread pull, const checks::Report& report,
                     const checks::Settings& settings, const messages::Languages& languages);

/// For a finding whose dismissal was just saved: its comment says so, and its thread is resolved.
void withdraw_finding(storage::Transaction& transaction, storage::Thread pull, const std::string& id,
                      const messages::Languages& languages);

/// One review with all that has not been said, unless the head has moved on or the pull request is closed.
[[nodiscard]] worker::Outcome send_review(worker::Context& context, const storage::Job& job);

/// GitHub tells docent of its own reviews too, and so of one that landed after it had been sent again.
[[nodiscard]] worker::Outcome look_for_twin_review(worker::Context& context, const webhooks::Event& event);

/// An empty payload deletes the comment.
[[nodiscard]] worker::Outcome send_comment_edit(worker::Context& context, const storage::Job& job);

}  // namespace docent::review
