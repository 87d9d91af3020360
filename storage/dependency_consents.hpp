// Which of the dependencies that a pull request adds a maintainer has let docent install.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "storage/queue.hpp"

namespace docent::storage {

struct DependencyConsent {
    bool whole_head = false;                ///< It was given for this very head.
    std::vector<std::string> requirements;  ///< What the heads that it was given for added.
};

/// Also notes since when docent knows of `head`.
[[nodiscard]] DependencyConsent consent_for(Transaction& transaction, Thread pull, std::string_view head);

/// What a check found that `head` adds.
void save_added_dependencies(Transaction& transaction, Thread pull, std::string_view head,
                             const std::vector<std::string>& added);

enum class Consent {
    Given,
    NothingAdded,
    HeadIsNewer  ///< Whoever gave it cannot have seen the present head.
};

/// Covers the head that docent knew of at the time `said_at`.
Consent consent_to_dependencies(Transaction& transaction, Thread pull, Time said_at);

}  // namespace docent::storage
