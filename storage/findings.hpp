// Every finding a pull request has had, and what docent said about it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/people.hpp"
#include "storage/queue.hpp"

namespace docent::storage {

enum class FindingStatus {
    Open,
    Fixed,
    Withdrawn  ///< No longer reported, but not because of anything the author did.
};

struct Dismissal {
    std::string login;
    std::string reason;

    bool operator==(const Dismissal&) const = default;
};

struct FindingRecord {
    std::string id;
    std::string rule;
    bool is_error = true;
    std::string path;
    int line = 0;
    FindingStatus status = FindingStatus::Open;
    bool returned = false;    ///< It was fixed, and came back.
    std::string status_head;  ///< The commit at which it got its status.
    std::string seen_head;    ///< The last commit at which it was found.
    std::string review;       ///< The marker of the review that carries it, or is about to.
    bool said = false;        ///< That review is known to be on GitHub.
    Id comment_id = 0;        ///< 0 if it got no comment of its own.
    std::string layout;       ///< Of that comment, serialised.
    std::string comment_digest;
    std::string finding;  ///< Serialised, as last seen.
    // `save_finding` leaves these two alone.
    std::optional<Dismissal> dismissal;
    bool resolved = false;  ///< docent resolved its comment's thread.

    bool operator==(const FindingRecord&) const = default;
};

/// By path and line.
[[nodiscard]] std::vector<FindingRecord> findings_of(const Transaction& transaction, Thread pull);
[[nodiscard]] std::optional<FindingRecord> find_finding(const Transaction& transaction, Thread pull,
                                                        std::string_view id);
void save_finding(Transaction& transaction, Thread pull, const FindingRecord& record);

/// Saves the person too. A finding's first dismissal stands.
void save_dismissal(Transaction& transaction, Thread pull, const FindingRecord& record, const Person& person,
                    std::string_view reason);
void set_resolved(Transaction& transaction, Thread pull, std::string_view finding_id, bool resolved);

}  // namespace docent::storage
