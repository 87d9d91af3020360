// The latest versions of an issue that both people and docent edit: the bases of three-way merges.
#pragma once

#include <string>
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
};

/// Oldest first.
[[nodiscard]] std::vector<IssueBody> bodies_of(const Transaction& transaction, Thread issue);
/// It takes the place of any that was being sent. Only the last few are kept.
void add_body(Transaction& transaction, Thread issue, const IssueBody& body);

}  // namespace docent::storage
