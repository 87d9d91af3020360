// A repository, and the built program run in it.
#pragma once

#include "checks/system/process/process.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"

namespace docent::testing {

struct Checkout {
    GitRepository repository;
    checks::process::Environment environment{{"XDG_CACHE_HOME", binary_dir() / "test-cache"}};
    std::string input;

    Checkout() { repository.commit({{"README.md", "A sample.\n"}}); }

    [[nodiscard]] checks::process::Outcome docent(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), docent_binary());
        return must(checks::process::run(
            {.argv = arguments, .environment = environment, .directory = repository.path(), .input = input}));
    }
};

}  // namespace docent::testing
