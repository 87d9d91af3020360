// The usual writes to GitHub. Each is asked for inside the transaction that changes the state behind it.
// For any other, enqueue a storage::NewJob of your own kind and add it to Features::jobs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "service/worker/features.hpp"
#include "storage/queue.hpp"

namespace docent::worker {

/// GitHub refuses a body of more than 65,536 characters; this many bytes leave room for a marker.
inline constexpr std::size_t kMaxBodyBytes = 65'000;

struct NewComment {
    storage::Thread thread;
    std::string key;  ///< Its intent within the thread, such as "welcome" or "reply:123".
    std::string body;
    storage::Priority priority = storage::Priority::Normal;
    /// When that which it answers happened. An earlier copy is looked for from then on, not in the whole
    /// thread.
    storage::Time since;
};

/// Posts it once, however often it is asked for. Mentions beyond GitHub's limit go into further comments.
void post_comment(storage::Transaction& transaction, const NewComment& comment);

/// Keeps one comment with that key, edited in place. An empty body removes it, or posts none.
void keep_comment(storage::Transaction& transaction, const NewComment& comment);

/// Adds each label once: one that a maintainer takes off stays off.
void add_labels(storage::Transaction& transaction, storage::Thread thread,
                const std::vector<std::string>& labels);

/// `content` is one of GitHub's: "+1", "-1", "confused", "eyes", "rocket" and so on.
void react(storage::Transaction& transaction, storage::Thread thread, storage::Id comment,
           const std::string& content);

/// The hidden last line by which docent knows a body as its own.
[[nodiscard]] std::string marker(std::string_view key);
/// `body`, cut to kMaxBodyBytes if need be, and then the marker.
[[nodiscard]] std::string with_marker(std::string_view body, std::string_view key);
/// Only the last line counts, so quoted output cannot forge it. Check the author too.
[[nodiscard]] bool has_marker(std::string_view body, std::string_view key);

/// Adds the jobs that make these writes.
void install_outbox(Features& features);

}  // namespace docent::worker
