// Checks the commit that a merge queue is about to merge. It gets a check run, and no comments.
#pragma once

#include <string_view>

#include "service/worker/features.hpp"

namespace docent::review {

inline constexpr std::string_view kMergeGroupJob = "merge-group";

[[nodiscard]] worker::Outcome follow_merge_queue(worker::Context& context, const webhooks::Event& event);

/// However it ends, a job that will not run again leaves the queue an answer.
[[nodiscard]] worker::Outcome check_merge_group(worker::Context& context, const storage::Job& job,
                                                const worker::Features& features);

/// For a job that failed without running to an end.
void give_up_merge_group(storage::Transaction& transaction, const storage::Job& job);

}  // namespace docent::review
