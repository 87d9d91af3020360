// The latest versions of an issue that both people and docent edit: the bases of three-way merges.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/queue.hpp"

namespace docent::storage {

struct IssueBody {
    enum class Origin {
        Maintainer,  ///< Read, and taken in.
        Outsider,    ///< Read, and not taken in.
        Sending,     ///< docent's, which may or may not have reached GitHub.
        Docent,
        Recovered  ///< A maintainer's that docent overwrote. It was taken in, and is to be put back.
    };

    Origin origin = Origin::Maintainer;
    Time updated_at;  ///< The issue's, when it had this body.
    std::string text;
    std::string base;  ///< If it is recovered: a version that lacks this edit, and has no other.
};

/// Oldest first.
[[nodiscard]] std::vector<IssueBody> bodies_of(const Transaction& transaction, Thread issue);
/// It takes the place of any that was being sent. Only the last few are kept, and the last few of
/// maintainers, who may still have copies of them.
void add_body(Transaction& transaction, Thread issue, const IssueBody& body);

/// Keeps an edit of a text that docent has not met. The event that brings that text may yet come.
void save_unplaced_edit(Transaction& transaction, Thread issue, std::string_view before,
                        std::string_view after);
/// What such an edit made of `before`.
[[nodiscard]] std::optional<std::string> unplaced_edit_of(const Transaction& transaction, Thread issue,
                                                          std::string_view before);

}  // namespace docent::storage
