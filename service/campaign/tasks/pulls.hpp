// Ties pull requests to tasks.
#pragma once

#include "service/campaign/tasks/ledger.hpp"

namespace docent::campaign {

/// Makes the ledger agree with how `pull` stands now: it is tied to the tasks its title names and to those
/// the board lists it for, and to no others. What it said earlier leaves no trace but history.
void link_pull(Ledger& ledger, const storage::CampaignPull& pull);

}  // namespace docent::campaign
