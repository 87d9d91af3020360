// A repository that the benchmark reviews with the real `docent review`, with a cache of its own.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "tests/support/git/git_repository.hpp"

namespace docent::bench {

class LocalProject {
public:
    /// `options` are added to every review.
    explicit LocalProject(std::vector<std::string> options = {}) : options_(std::move(options)) {}

    void audit() const;
    /// Reviews `head` against `main`.
    [[nodiscard]] nlohmann::json report(const std::string& head) const;
    /// The same, but throws if anything went unchecked.
    [[nodiscard]] nlohmann::json review(const std::string& head = "HEAD") const;
    /// The same, for the most that all its processes held at once. Sampling slows it, so it is not timed.
    [[nodiscard]] double peak_mib_of_review() const;

    testing::GitRepository repository;

private:
    [[nodiscard]] std::vector<std::string> command(const std::string& head) const;
    [[nodiscard]] nlohmann::json run(std::vector<std::string> argv) const;

    testing::TempDir cache_;
    std::vector<std::string> options_;
};

}  // namespace docent::bench
