// The check run named "docent": asks for each of its states, and writes them to GitHub.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "service/review/summary.hpp"
#include "service/worker/context.hpp"
#include "webhooks/resources.hpp"

namespace docent::review {

inline constexpr std::string_view kCheckRunName = "docent";
inline constexpr std::string_view kCheckRunJob = "check-run";
inline constexpr std::string_view kFixButton = "fix";

/// Saves the check's new state and asks for it to be shown on `head`. A run still open on another commit is
/// cancelled. A finished one is followed by a new run, since GitHub does not set one spinning again.
/// Returns the check as it is saved.
storage::Check show_check(storage::Transaction& transaction, storage::Thread pull, const std::string& head,
                          const Summary& summary, const config::RepositoryConfig& config);

/// The result for a merge queue's commit, once. It has no buttons, and is not the pull request's own check.
void show_group_check(storage::Transaction& transaction, storage::Thread pull, const std::string& head,
                      const Summary& summary);

/// The outbox job behind these two.
[[nodiscard]] worker::Outcome send_check_run(worker::Context& context, const storage::Job& job);

/// The pull request that one of docent's runs is about. GitHub itself does not say for a fork.
[[nodiscard]] std::optional<int> pull_of(const webhooks::CheckRun& run);

}  // namespace docent::review
