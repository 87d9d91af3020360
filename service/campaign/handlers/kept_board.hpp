// A campaign's tracking issue, kept in step with its tasks.
#pragma once

#include <optional>
#include <string>

#include "service/campaign/handlers/shared_issue.hpp"
#include "service/campaign/handlers/task_store.hpp"
#include "service/campaign/tasks/merge.hpp"

namespace docent::campaign {

/// Looks up the pull requests that only the board speaks of. Its key is the campaign's id.
inline constexpr const char* kBoardPullsJob = "board-pulls";
/// Links the repository's open pull requests, for which there may have been no event.
inline constexpr const char* kOpenPullsJob = "open-pulls";

class KeptBoard {
public:
    /// `home` has the campaign's configuration and pull requests, and `host` the issue. Mostly they are one.
    KeptBoard(worker::Context home, worker::Context host, config::Campaign campaign);

    [[nodiscard]] const config::Campaign& campaign() const { return campaign_; }
    [[nodiscard]] TaskStore tasks() const;
    [[nodiscard]] storage::Thread thread() const { return host_.thread(campaign_.issue); }
    /// The issue as a message's `ref`, for a reader in that repository.
    [[nodiscard]] std::string reference_from(storage::Id repository_id) const;

    [[nodiscard]] bool is_adopted() const;
    /// Adopts the issue, or takes in the edits that docent has not seen. False if there is no such issue.
    [[nodiscard]] github::Result<bool> catch_up();
    /// Accepts every task, title and path that the issue now has, and looks at the pull requests again.
    [[nodiscard]] github::Result<bool> sync(const Person& actor);
    [[nodiscard]] worker::Outcome on_edited(const webhooks::User& editor, const std::string& before,
                                            const std::string& after);
    [[nodiscard]] worker::Outcome write();
    /// Adds a task for each file, within those paths, in which the last audit found work that has no row.
    /// Says what it did in a comment with that key.
    [[nodiscard]] worker::Outcome add_new_work(const std::vector<std::string>& within,
                                               const std::string& key);
    void say(storage::Transaction& transaction, const checks::Message& message, const std::string& key) const;

private:
    [[nodiscard]] SharedIssue shared_issue();
    [[nodiscard]] BoardHomes homes() const;
    [[nodiscard]] github::Result<Commit> prepare(const Edit& edit);
    [[nodiscard]] std::string with_rows(const storage::Transaction& transaction, std::string_view body) const;
    void write_if_wrong(storage::Transaction& transaction, std::string_view body) const;

    worker::Context home_;
    worker::Context host_;
    config::Campaign campaign_;
};

}  // namespace docent::campaign
