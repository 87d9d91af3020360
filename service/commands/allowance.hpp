// Keeps one person from flooding an issue with docent's replies, or using up its calls to GitHub.
#pragma once

#include <chrono>
#include <string_view>

#include "storage/database.hpp"

namespace docent::commands {

// Each limit is for one person in one repository, within this time. Maintainers have none.
inline constexpr std::chrono::hours kWindow{1};
/// Each costs a reaction, and GitHub allows an installation 500 writes an hour.
inline constexpr int kMaxComments = 30;
inline constexpr int kMaxRepliesInThread = 8;
inline constexpr int kMaxSameReplies = 2;
inline constexpr int kMaxReviews = 5;
inline constexpr int kMaxFixes = 15;

class Allowance {
public:
    Allowance(storage::Id repository_id, storage::Id person_id)
        : repository_id_(repository_id), person_id_(person_id) {}

    [[nodiscard]] int used(const storage::Transaction& transaction, std::string_view kind) const;
    void use(storage::Transaction& transaction, std::string_view kind) const;
    /// Uses one, unless `most` are used already.
    [[nodiscard]] bool take(storage::Transaction& transaction, std::string_view kind, int most) const;

private:
    storage::Id repository_id_;
    storage::Id person_id_;
};

}  // namespace docent::commands
