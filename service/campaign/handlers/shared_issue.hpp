// An issue whose body both maintainers and docent edit: a board or a roster.
//
// GitHub has no compare-and-swap. So docent reads the body just before each write and takes in whatever
// changed since it last looked. An edit that lands between that read and the write is overwritten; its
// `issues.edited` event then brings it back.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/worker/context.hpp"
#include "storage/campaign_bodies.hpp"
#include "storage/people.hpp"
#include "webhooks/events.hpp"

namespace docent::campaign {

/// GitHub refuses a body of more than 65,536 characters. The rest is left for a maintainer to tidy up in.
inline constexpr std::size_t kMaxIssueCharacters = 65'000;

struct Edit {
    std::optional<std::string_view> before;  ///< Nothing if the text is to be taken as it stands.
    std::string_view after;
    storage::Person editor;  ///< Nobody, if docent found the edit before its event came.
};

using Commit = std::function<void(storage::Transaction&)>;
/// Asks GitHub for whatever is needed to take an edit in, and returns the step that stores it.
using TakeIn = std::function<github::Result<Commit>(const Edit&)>;
/// The body as it should be. `last_written` is docent's latest version, else the oldest it has.
using Render = std::function<std::string(std::string_view body, std::string_view last_written)>;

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
    /// Sends nothing if nothing differs. A body that would be too long is left alone, with a comment.
    [[nodiscard]] worker::Outcome write(const Render& render);

    /// As last read.
    [[nodiscard]] const webhooks::Issue& issue() const { return issue_; }

private:
    using Origin = storage::IssueBody::Origin;

    [[nodiscard]] worker::Outcome read();
    [[nodiscard]] const storage::IssueBody& last_seen() const;
    [[nodiscard]] github::Result<bool> only_maintainers_can_edit();
    [[nodiscard]] worker::Outcome account_for_body(const storage::Person& editor);
    [[nodiscard]] bool was_overwritten(const std::string& before, const std::string& after) const;
    [[nodiscard]] worker::Outcome take(const Edit& edit, Origin origin);
    void keep(Origin origin, std::string_view text, const Commit& together_with = {});
    [[nodiscard]] worker::Outcome say_too_long();

    worker::Context& host_;
    storage::Thread thread_;
    TakeIn take_in_;
    std::unique_lock<std::mutex> lock_;
    webhooks::Issue issue_;
    std::vector<storage::IssueBody> bodies_;
};

}  // namespace docent::campaign
