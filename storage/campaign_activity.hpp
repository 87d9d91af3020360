// What one person did in a span of time, as far as a reply in one repository may tell it.
#pragma once

#include <string>
#include <vector>

#include "storage/database.hpp"

namespace docent::storage {

struct ActivityQuery {
    Id person_id = 0;
    Id asked_in = 0;  ///< The only private repository that is looked at.
    Time from;
    Time until;
};

struct Activity {
    std::string repository;  ///< owner/name
    std::string name;        ///< "#12", or "typing:A-48".
    std::string title;
    std::string status;
};

/// Those that were open at some time in the span, weekly reports and abandoned ones aside.
[[nodiscard]] std::vector<Activity> pull_activity(const Transaction& transaction, const ActivityQuery& query);
/// Those the person holds unfinished, or that were finished in the span.
[[nodiscard]] std::vector<Activity> task_activity(const Transaction& transaction, const ActivityQuery& query);

}  // namespace docent::storage
