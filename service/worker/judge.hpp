// The seam behind every check: an order goes in, and a report comes out of whatever machine ran it.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "checks/model/report.hpp"
#include "checks/model/request.hpp"
#include "checks/system/git/commit.hpp"
#include "checks/system/git/mirror.hpp"

namespace docent::worker {

/// All that a machine needs to fetch a change and judge it.
struct Order {
    std::int64_t repository_id = 0;
    std::string repository;  ///< owner/name
    checks::git::PullSource source;
    /// Its `base` is a commit, or "" for the tip of the base branch. Its `head` is the commit that the fetch
    /// must find, and its `environment` is as docent.yml has it.
    checks::Request request;
    /// If there are any, they are committed on the head, and that commit is judged.
    std::vector<checks::git::NewContent> files;
};

/// Whoever waits for the report.
struct Caller {
    std::stop_token stop;
    std::function<void(const checks::Message&)> progress;  ///< May be unset.
    /// May be unset. The token that takes the place of the order's once that is old, or "".
    std::function<std::string()> token;
};

/// Thread-safe.
class Judge {
public:
    virtual ~Judge() = default;

    /// Text that changes when the environment does, or why the repository cannot have that environment.
    [[nodiscard]] virtual checks::Result<std::string> describe_environment(
        const std::string& name, const std::string& repository) const = 0;

    /// The failure is Passing if the branch has moved on.
    [[nodiscard]] virtual checks::Result<checks::Report> judge(const Order& order, const Caller& caller) = 0;

    /// How many check jobs may ever be in hand at once.
    [[nodiscard]] virtual int most_in_hand() const = 0;
    /// Whether to start another now. The rest wait in the database, where they take turns.
    [[nodiscard]] virtual bool has_room(int in_hand) const { return in_hand < most_in_hand(); }
};

}  // namespace docent::worker
