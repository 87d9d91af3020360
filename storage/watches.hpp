// What docent knows of each repository's default branch.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "storage/database.hpp"

namespace docent::storage {

struct Watch {
    std::string head;    ///< Empty until an audit has ended.
    std::string inputs;  ///< A digest of all else that decided its result.
    Time checked_at;
    Time whole_at;
    std::string trouble;  ///< A serialised message, if the last audit gave nothing.
};

struct WatchedFile {
    std::string path;
    bool in_library = true;
    int unannotated = 0;
    int unconverted = 0;
    int without_example = 0;
    /// Definitions whose examples fail. Unknown if none was seen to, and some were not checked. Not saved.
    std::optional<int> failing;
};

struct WatchedFailure {
    std::string id;
    std::string path;
    std::string symbol;
    std::string finding;  ///< Serialised.
    // Set when it is first saved.
    std::string since;
    Time since_at;
    std::string preceding;  ///< The commit that was audited before `since`, if any.
};

struct WatchedGap {
    std::string path;
    std::string reason;  ///< Serialised.
};

struct BranchAudit {
    std::string head;
    std::string inputs;
    std::optional<std::set<std::string>> paths;  ///< Those that it speaks for, unless that is all.
    std::vector<WatchedFile> files;
    std::vector<WatchedFailure> failures;
    std::vector<WatchedGap> gaps;
};

struct RowRequest {
    Id id = 0;
    std::string campaign;
    std::vector<std::string> paths;
};

/// Never postpones a look that is due earlier.
void request_look(Transaction& transaction, Id repository_id, Time due);
void postpone_look(Transaction& transaction, Id repository_id, Time due);
/// Workable repositories that have never been given a time.
[[nodiscard]] std::vector<Id> unwatched_repositories(const Transaction& transaction);
/// The workable repository whose look is due and has waited longest, those with a RowRequest first.
[[nodiscard]] std::optional<Id> next_look(const Transaction& transaction, bool requested_only);

[[nodiscard]] Watch find_watch(const Transaction& transaction, Id repository_id);
/// A failure that was there before keeps its `since`.
void save_audit(Transaction& transaction, Id repository_id, const BranchAudit& audit);
void save_watch_trouble(Transaction& transaction, Id repository_id, std::string_view trouble);

/// By path.
[[nodiscard]] std::vector<WatchedFile> watched_files(const Transaction& transaction, Id repository_id);
/// The newest first.
[[nodiscard]] std::vector<WatchedFailure> watched_failures(const Transaction& transaction, Id repository_id);
[[nodiscard]] std::vector<WatchedGap> watched_gaps(const Transaction& transaction, Id repository_id);

/// Also asks for a look at once.
void request_rows(Transaction& transaction, Id repository_id, const RowRequest& request);
[[nodiscard]] std::vector<RowRequest> row_requests(const Transaction& transaction, Id repository_id);
void end_row_request(Transaction& transaction, Id id);

}  // namespace docent::storage
