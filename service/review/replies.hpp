// Answers people where they spoke: in the conversation, or in a review thread.
#pragma once

#include <string>

#include "service/worker/outbox.hpp"

namespace docent::review {

inline constexpr const char* kThreadReplyJob = "reply-in-thread";

/// Once, as `worker::post_comment`. `thread` is the first comment of a review thread, or 0 for none.
void post_answer(storage::Transaction& transaction, const worker::NewComment& answer, storage::Id thread);

/// Whether GitHub has docent's answer with that key.
[[nodiscard]] github::Result<bool> has_answer(worker::Context& context, int number, const std::string& key,
                                              storage::Id thread, storage::Time since);

// `content` is "+1" or "confused".
void react_in_thread(storage::Transaction& transaction, storage::Thread pull, storage::Id comment,
                     const std::string& content);
void react_to_review(storage::Transaction& transaction, storage::Thread pull, const std::string& node_id,
                     const std::string& content);

/// Adds the jobs that make these writes.
void install_replies(worker::Features& features);

}  // namespace docent::review
