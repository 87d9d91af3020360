// Which commands have been run, how often each person gives them, and what they said about checks.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/queue.hpp"

namespace docent::storage {

/// Follows a thread from `since`, unless it is followed from earlier. Returns from when it is followed.
Time follow_thread(Transaction& transaction, Thread thread, Time since);

struct ObeyedComment {
    Time edited_at;
    std::vector<std::string> commands;  ///< Those its text then had.
    bool held = false;                  ///< It has more than those, which wait for a docent.yml to be mended.
};

/// By comment id.
[[nodiscard]] std::map<Id, ObeyedComment> obeyed_comments(const Transaction& transaction, Thread thread);
[[nodiscard]] bool is_held(const Transaction& transaction, Thread thread, Id comment);
void save_obeyed_comment(Transaction& transaction, Thread thread, Id comment, const ObeyedComment& obeyed);

/// The commands that a review's body or a review comment last had. Nothing if it never had any.
[[nodiscard]] std::optional<std::vector<std::string>> obeyed_review_post(const Transaction& transaction,
                                                                         Id repository_id,
                                                                         std::string_view post);
void save_obeyed_review_post(Transaction& transaction, Id repository_id, std::string_view post,
                             const std::vector<std::string>& commands);

/// Something that one person may do only so often in one repository.
struct Usage {
    Id repository_id = 0;
    Id person_id = 0;
    std::string_view kind;
    Duration window;
};

/// How often it happened in the window that ends now.
[[nodiscard]] int count_uses(const Transaction& transaction, const Usage& usage);
void record_use(Transaction& transaction, const Usage& usage);

void ignore_rule(Transaction& transaction, Thread pull, std::string_view rule);
[[nodiscard]] std::vector<std::string> ignored_rules(const Transaction& transaction, Thread pull);

void trust_pull(Transaction& transaction, Thread pull);
[[nodiscard]] bool is_trusted(const Transaction& transaction, Thread pull);

}  // namespace docent::storage
