// Starts tests/e2e/fake_github and plays the people who use it. A call that the fake cannot carry out throws.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "service/github/client.hpp"
#include "service/github/transport.hpp"
#include "tests/e2e/support/child.hpp"
#include "tests/e2e/support/records.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {

class FakeGitHub;

/// One repository, whatever it is called by now. Its default branch is "main", the user "maintainer" can
/// write to it, and a pull request comes from its author's fork, which allows edits. Each step sends GitHub's
/// deliveries, without waiting for them: see World::settle.
class Repo {
public:
    Repo(FakeGitHub& github, std::int64_t id) : github_(&github), id_(id) {}

    [[nodiscard]] std::int64_t id() const { return id_; }
    [[nodiscard]] std::string full_name() const;
    [[nodiscard]] std::int64_t installation() const;
    [[nodiscard]] Thread thread(int number) const;
    /// On every commit.
    [[nodiscard]] std::vector<CheckRun> check_runs() const;
    /// At the head of a pull request.
    [[nodiscard]] std::string file(int number, std::string_view path) const;

    /// Pushes to the default branch. This and the other pushes return the commit.
    std::string commit(const Files& files);
    int open_pull(std::string_view author, std::string_view title, const Files& files,
                  std::string_view body = {}, bool draft = false);
    /// From a branch that `owner` has: this repository's owner, another user, or else an organisation.
    int open_pull_from(std::string_view owner, std::string_view author, const Files& files);
    std::string push(int number, const Files& files);
    /// Replaces the pull request's commits with one on the tip of the default branch.
    std::string force_push(int number, const Files& files);
    void mark_ready(int number);
    void delete_fork(int number);
    void allow_edits(int number, bool allowed);
    void protect_branch(int number);
    /// `state` is approved, changes_requested or commented. `replies` are by the first comment of a thread.
    std::int64_t review(int number, std::string_view reviewer, std::string_view state = "approved",
                        std::string_view body = {}, const std::map<std::int64_t, std::string>& replies = {});
    void edit_review(int number, std::int64_t review, std::string_view body);
    /// In the review thread that `comment` began.
    std::int64_t reply(std::int64_t comment, std::string_view author, std::string_view body);
    void edit_reply(std::int64_t reply, std::string_view body);
    void set_resolved(std::int64_t comment, bool resolved);
    /// Puts it into the merge queue, and returns the commit that the queue wants checked.
    std::string enqueue(int number);
    void merge(int number);
    /// "run" or "suite" for GitHub's own re-run links, or one of CheckRun::buttons.
    void rerun(int number, std::string_view button = "run", std::string_view user = "maintainer");

    // For issues and pull requests alike.
    int open_issue(std::string_view author, std::string_view title, std::string_view body);
    void edit_title(int number, std::string_view editor, std::string_view title);
    void edit_body(int number, std::string_view editor, std::string_view body);
    void close(int number);
    void reopen(int number);
    void add_label(int number, std::string_view name);
    std::int64_t comment(int number, std::string_view author, std::string_view body);
    void edit_comment(std::int64_t comment, std::string_view body);
    void delete_comment(std::int64_t comment);

    /// read, triage, write, maintain or admin.
    void set_role(std::string_view login, std::string_view role);
    void rename(std::string_view name);
    /// The App goes along only if the new owner has another repository here.
    void transfer(std::string_view owner);
    void set_private(bool is_private);
    void set_archived(bool archived);
    void remove();
    /// Takes this repository out of its installation.
    void deselect();
    // These act on the owner's whole installation.
    /// It has the "permissions" or "events" of `terms`, whatever the App asks for.
    void accept(const nlohmann::json& terms);
    /// It has no permission and no event that is optional.
    void accept_only_needed();
    void install();
    void suspend(bool suspended);
    void uninstall();

private:
    nlohmann::json control(std::string_view action, nlohmann::json arguments) const;

    FakeGitHub* github_;
    std::int64_t id_;
};

class FakeGitHub {
public:
    FakeGitHub();

    [[nodiscard]] const std::string& url() const { return url_; }
    [[nodiscard]] std::string api_url() const { return url_ + "/api/v3"; }
    [[nodiscard]] std::filesystem::path key_file() const { return folder_ / "app.pem"; }
    /// For using docent's client directly, with writes that are not paced.
    [[nodiscard]] github::Options client_options() const;

    /// Installs the App on it. An owner's repositories share one installation.
    Repo create_repository(std::string_view full_name, const Files& files, bool is_private = false);
    /// Returns the account's id. An account also comes to exist by doing anything.
    std::int64_t add_user(std::string_view login);
    void rename_user(std::string_view login, std::string_view new_login);
    /// Replaces fields of GET /app, such as "permissions" and "events".
    void change_app(const nlohmann::json& fields);

    /// Deliveries go to this loopback port from now on. The manifest flow hands out the same secret.
    void connect(int port, std::string_view webhook_secret);
    void hold_deliveries();
    /// With a seed they are shuffled, and `repeats` of them come twice. Returns how many are sent.
    int release_deliveries(int seed = 0, int repeats = 0);
    /// Waits until none is under way, and returns how many attempts were ever made.
    int drain_deliveries();
    void redeliver(std::string_view guid);
    /// Every attempt, oldest first.
    [[nodiscard]] std::vector<Delivery> deliveries();
    [[nodiscard]] nlohmann::json payload(std::string_view guid);

    void fail(const Fault& fault);
    /// That share of all requests, git's too, gets a 5xx or a hang-up: half of them after saving.
    /// With `late_ms`, a third get a 504 instead, and are carried out up to that much later.
    void fail_at_random(int seed, double rate, int late_ms = 0);
    /// Reads that match `path` show its issues and pull requests as they are now: that many, or for that long
    /// from the first.
    void lag_reads(const Repo& repo, std::string_view path, int times, int milliseconds = 600'000);
    void lift_faults();
    /// How many requests have met a fault, those still stalled included.
    [[nodiscard]] int fault_hits();
    void revoke_tokens();

    [[nodiscard]] std::vector<std::string> issued_tokens();
    [[nodiscard]] std::vector<LoggedRequest> requests();
    /// The departures from GitHub's description since the last call.
    [[nodiscard]] std::vector<std::string> take_breaches();

    /// Calls a function of fake_github/control.
    nlohmann::json control(std::string_view action, const nlohmann::json& arguments);

private:
    TempDir folder_;
    Child process_;
    std::string url_;
    github::Transport transport_;
};

}  // namespace docent::testing
