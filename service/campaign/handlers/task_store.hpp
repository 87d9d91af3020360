// Loads and stores a campaign's ledger, and asks for the writes that a change calls for.
#pragma once

#include <functional>
#include <string>

#include "service/campaign/tasks/ledger.hpp"
#include "service/worker/context.hpp"

namespace docent::campaign {

/// Writes a board. Its key is the campaign's id.
inline constexpr const char* kBoardJob = "board";
/// Brings the status comment of the pull request that is its thread up to date.
inline constexpr const char* kPullStatusJob = "pull-status";

void request_pull_status(storage::Transaction& transaction, storage::Thread pull);

/// How long a write of a board or roster waits, so that a burst of changes makes one.
[[nodiscard]] storage::Duration gathering_time(const worker::Services& services);

struct TaskStore {
    worker::Services services;
    storage::Id repository_id = 0;
    std::string campaign;

    [[nodiscard]] Ledger load(const storage::Transaction& transaction) const;
    /// Also has the open pull requests of the changed tasks looked at again.
    void save(storage::Transaction& transaction, const Ledger& ledger) const;
    void request_write(storage::Transaction& transaction) const;

    /// All three, around `edit`.
    void change(storage::Transaction& transaction, const Person& actor, Time at,
                const std::function<void(Ledger&)>& edit) const;
};

}  // namespace docent::campaign
