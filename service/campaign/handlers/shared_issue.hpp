// An issue whose body both maintainers and docent edit: a board or a roster.
//
// GitHub has no compare-and-swap. So docent reads the body just before each write and takes in whatever
// changed since it last looked. An edit that lands between that read and the write is overwritten; its
// `issues.edited` event then brings it back, beside whatever was edited since.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/messages/messages.hpp"
#include "service/worker/context.hpp"
#include "storage/campaign_bodies.hpp"
#include "storage/people.hpp"
#include "webhooks/events.hpp"

namespace docent::campaign {

struct Edit {
    std::optional<std::string_view> before;  ///< Nothing if the text is to be taken as it stands.
    std::string_view after;
    storage::Person editor;  ///< Nobody, if docent found the edit before its event came.
    /// The older version that `after` is a changed copy of. What docent has recorded since then stands.
    std::optional<std::string_view> copied_from;
};

using Commit = std::function<void(storage::Transaction&)>;
/// Asks GitHub for whatever is needed to take an edit in, and returns the step that stores it.
using TakeIn = std::function<github::Result<Commit>(const Edit&)>;
/// The body as it should be. `last_written` is docent's latest version, else the oldest it has.
using Render = std::function<std::string(std::string_view body, std::string_view last_written)>;

/// Keeps one comment in the issue that names the lines docent could not read. With none, it is removed.
void tell_of_unread_lines(storage::Transaction& transaction, storage::Thread issue,
                          const std::vector<checks::Message>& unread, const messages::Languages& languages);

/// While one exists, no other thread works on the same issue.
class SharedIssue {
public:
    SharedIssue(worker::Context& host, int number, TakeIn take_in);

    /// Takes the present text in as it stands, whoever wrote it.
    [[nodiscard]] worker::Outcome adopt(const storage::Person& editor = {});
    /// Takes in the edits that docent has not seen.
    [[nodiscard]] worker::Outcome catch_up();
    [[nodiscard]] worker::Outcome on_edited(const webhooks::User& editor, const std::string& before,
                                            const std::string& after);
    /// Sends nothing if nothing differs. If GitHub refuses the body as too long, a comment says so.
    [[nodiscard]] worker::Outcome write(const Render& render);

    /// As last read.
    [[nodiscard]] const webhooks::Issue& issue() const { return issue_; }

private:
    using Origin = storage::IssueBody::Origin;

    [[nodiscard]] worker::Outcome read();
    [[nodiscard]] const storage::IssueBody& last_seen() const;
    [[nodiscard]] github::Result<bool> only_maintainers_can_edit();
    [[nodiscard]] worker::Outcome account_for_body(const storage::Person& editor);
    [[nodiscard]] std::optional<std::string> overwritten_by(const std::string& before,
                                                            const std::string& after) const;
    [[nodiscard]] worker::Outcome recover(const Edit& edit, const std::string& base);
    [[nodiscard]] worker::Outcome take(Edit edit);
    [[nodiscard]] std::vector<storage::IssueBody> owed_edits() const;
    void keep(storage::IssueBody body, const Commit& together_with = {});
    /// The step that posts it once for each `key`.
    [[nodiscard]] github::Result<Commit> saying(const checks::Message& message, std::string key);
    [[nodiscard]] worker::Outcome send(const std::string& body);

    worker::Context& host_;
    storage::Thread thread_;
    TakeIn take_in_;
    std::unique_lock<std::mutex> lock_;
    webhooks::Issue issue_;
    std::vector<storage::IssueBody> bodies_;
};

}  // namespace docent::campaign
