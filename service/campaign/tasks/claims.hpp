// Who may take a task, and how they lose it again.
#pragma once

#include <string>
#include <vector>

#include "service/campaign/tasks/ledger.hpp"
#include "service/config/campaigns.hpp"

namespace docent::campaign {

enum class ClaimOutcome {
    Granted,
    Unknown,   ///< There is no such task.
    Finished,  ///< It is done.
    Deferred,
    Held,  ///< By someone else, in an exclusive campaign.
    OverCap,
    NotTheirs,
    PullOpen  ///< Any claim is released, but their open pull request still holds the task.
};

struct Ruling {
    ClaimOutcome verdict = ClaimOutcome::Granted;
    std::vector<Person> holders;  ///< For `Held`; empty if the board gives no login.
};

/// Judged by how things stood at `ledger.now()`, so a late event changes no verdict. Claiming one's own task
/// again renews the claim.
Ruling claim(Ledger& ledger, const config::Campaign& campaign, const std::string& id, const Person& person);

/// Of the tasks that a pull request names, those that would take its author past `max_claims`. Those that
/// they hold already, or that it is tied to, are never among them.
[[nodiscard]] std::vector<std::string> beyond_cap(const Ledger& ledger, const config::Campaign& campaign,
                                                  const storage::CampaignPull& pull);

/// A maintainer's choice: it ignores the cap, and in an exclusive campaign replaces other claims.
Ruling assign(Ledger& ledger, const config::Campaign& campaign, const std::string& id, const Person& person);

Ruling release(Ledger& ledger, const std::string& id, const Person& person);

/// Takes `person` off `task`, with whatever only the board said of their work.
void drop_claim(Task& task, const Person& person);

/// Gives the task that status. Moving it back sets aside the pull requests that took it further.
void force_status(Task& task, TaskStatus status);

/// `/task done`, `defer` and `reopen`, which is `TaskStatus::Open`. Reopening keeps work that is under way.
Ruling rule(Ledger& ledger, const std::string& id, TaskStatus status);

struct IdleClaim {
    std::string task;
    Person person;
    Time release_at;  ///< Past if it has just been released.
};

struct IdleClaims {
    std::vector<IdleClaim> reminded;
    std::vector<IdleClaim> released;
};

/// A claim is idle while its holder has no pull request for the task. It is never released before its holder
/// has been reminded and has had time to answer, however long docent was away.
[[nodiscard]] IdleClaims expire_idle_claims(Ledger& ledger, const config::Campaign& campaign);

}  // namespace docent::campaign
