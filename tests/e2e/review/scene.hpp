// A repository of its own for each scenario, in the one World that they share.
#pragma once

#include <algorithm>
#include <string>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/e2e/support/samples.hpp"
#include "tests/e2e/support/world.hpp"

namespace docent::testing {

inline constexpr const char* kConfigPath = ".github/docent.yml";

inline World& shared_world() {
    static World world({{"DOCENT_ALLOWED_OWNERS", "example"}});
    return world;
}

inline std::string unused_name() {
    static int count = 0;
    return fmt::format("project-{}", ++count);
}

/// A change that costs no check.
inline Files prose() {
    return {{"notes.md", "Notes\n"}};
}

struct Scene {
    ~Scene() { world.github.lift_faults(); }

    /// Opens a pull request, and returns it once docent is done.
    Thread open(const Files& files, std::string_view author = "newcomer") {
        pull = repo.open_pull(author, "A change", files);
        return settled();
    }

    Thread push(const Files& files) {
        repo.push(pull, files);
        return settled();
    }

    Thread settled() {
        world.settle();
        return repo.thread(pull);
    }

    /// Does `step`, and returns while docent waits for an answer to its next request of this kind.
    void stall(const std::string& method, const std::string& path, const std::function<void()>& step) {
        const int hits = world.github.fault_hits();
        world.github.fail({.method = method, .path = path, .stall = true});
        step();
        wait_until("a request to " + path, [&] { return world.github.fault_hits() > hits; });
    }

    [[nodiscard]] bool a_check_is_spinning() const {
        return std::ranges::any_of(repo.check_runs(),
                                   [](const CheckRun& run) { return run.status != "completed"; });
    }

    [[nodiscard]] bool github_refused_a_write() const {
        return std::ranges::any_of(world.github.requests(), [&](const LoggedRequest& request) {
            return request.status == 422 && request.path.contains(name + "/");
        });
    }

    World& world = shared_world();
    std::string name = unused_name();
    Repo repo = world.github.create_repository("example/" + name, {{"README.md", "A project\n"}});
    int pull = 0;  ///< The one opened last.
};

}  // namespace docent::testing
