// Seeded contributors and maintainers, busy on one repository with a campaign.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "tests/e2e/support/fake_github.hpp"

namespace docent::testing {

/// What it does depends on the seed alone, never on docent, but for the ids of its comments. Within a round
/// it does nothing whose right outcome depends on which delivery docent gets first.
class Crowd {
public:
    /// Creates the repository and opens its board. Of the first `pulls_with_code`, two in three change
    /// Python.
    Crowd(FakeGitHub& github, std::string_view repository, unsigned seed, std::size_t pulls_with_code);

    /// Takes steps that cause at least this many deliveries.
    void play_round(int deliveries);

    [[nodiscard]] const Repo& repo() const { return repo_; }
    /// Issues and pull requests are numbered from 1 to this.
    [[nodiscard]] int threads() const { return board_ + static_cast<int>(pulls_.size()); }
    /// The commits that the merge queue wanted checked.
    [[nodiscard]] const std::vector<std::string>& queued() const { return queued_; }

private:
    struct Pull {
        int number = 0;
        std::string author;
        std::string title;
        bool has_code = false;
        bool talked_about = false;  ///< Only `talk` touches it.
        bool open = true;
        bool merged = false;
    };

    void talk();
    void step();
    void open_pull();
    void change(Pull& pull);
    void sign_up();
    [[nodiscard]] Files version_of(const Pull& pull);
    [[nodiscard]] std::string someone();
    [[nodiscard]] int below(std::size_t bound) { return static_cast<int>(random_() % bound); }

    std::mt19937 random_;
    std::size_t pulls_with_code_;
    Repo repo_;
    int board_;
    std::vector<Pull> pulls_;
    std::vector<std::string> queued_;
    std::vector<int> flawed_;      ///< Opened by `talk` in the round before.
    std::size_t known_pulls_ = 0;  ///< Those from earlier rounds.
};

}  // namespace docent::testing
