// Pull requests that change a function which only the examples of other files use.
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "checks/system/process/process.hpp"
#include "tests/bench/local_project.hpp"
#include "tests/bench/rows.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"

namespace docent::bench {

namespace {

using nlohmann::json;

constexpr std::size_t kHelpers = 8;
constexpr int kFullRuns = 3;
constexpr int kUsersTried = 5;
constexpr std::chrono::seconds kLongestTry{20};

/// An installed package as a repository, whose examples pytest runs.
class Package {
public:
    Package(std::string name, const std::string& environment)
        : name_(std::move(name)),
          python_(baselines_dir() / environment / "bin/python"),
          project_({"--python", python_}) {
        const std::string installed =
            run({"-c", fmt::format("import {0}; print({0}.__path__[0], end='')", name_)}).out;
        std::filesystem::copy(installed, repository().path() / name_,
                              std::filesystem::copy_options::recursive);
        repository().commit(
            {{".gitignore", "__pycache__\n*.so\n"},
             {"pytest.ini",
              "[pytest]\naddopts = --doctest-modules --ignore-glob=*/tests/* -p no:cacheprovider\n"
              "doctest_optionflags = NORMALIZE_WHITESPACE ELLIPSIS\n"}});
        pytest({"-p", "helpers", name_});
    }

    [[nodiscard]] double full_run() const {
        return seconds([&] { pytest({name_}); });
    }

    [[nodiscard]] double audit() const {
        return seconds([&] { project_.audit(); });
    }

    /// The median of reviews that break a helper and of as many that do it no harm. Each must be judged
    /// right.
    [[nodiscard]] double review() const {
        std::vector<double> times;
        for (const json& helper : json::parse(testing::read_file(scratch_ / "helpers.json"))) {
            if (times.size() == 2 * kHelpers) break;
            const auto users = helper["users"].get<std::vector<std::string>>();
            const std::vector<std::string> few(std::from_range, users | std::views::take(kUsersTried));
            const std::string harmless = commit_with(helper, "pass");
            if (try_examples(few) != 0) continue;
            const std::string broken = commit_with(helper, "return None");
            if (try_examples(few) != 1) continue;
            for (const std::string& head : {harmless, broken}) {
                json report;
                times.push_back(seconds([&] { report = project_.report(head); }));
                const bool fails = std::ranges::any_of(
                    report["findings"], [](const json& finding) { return finding["severity"] == "error"; });
                require(fails == (head == broken), "misjudged: " + helper["path"].dump() + report.dump());
            }
        }
        require(times.size() == 2 * kHelpers, "too few helpers");
        return median(times);
    }

private:
    [[nodiscard]] const testing::GitRepository& repository() const { return project_.repository; }

    [[nodiscard]] std::string commit_with(const json& helper, const std::string& statement) const {
        repository().git({"switch", "--quiet", "--detach", "main"});
        const std::string path = helper["path"];
        std::vector<std::string> lines = absl::StrSplit(testing::read_file(repository().path() / path), '\n');
        lines.insert(lines.begin() + helper["line"].get<int>() - 1, "    " + statement);
        return repository().commit({{path, absl::StrJoin(lines, "\n")}});
    }

    void pytest(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"-m", "pytest", "-q"});
        const checks::process::Outcome outcome = run(arguments);
        require(outcome.exit_code <= 1, outcome.out + outcome.err);
    }

    /// pytest's exit status, or -1 where a broken helper makes a loop endless.
    [[nodiscard]] int try_examples(std::vector<std::string> examples) const {
        examples.insert(examples.begin(), {"-m", "pytest", "-q"});
        const checks::process::Outcome outcome = run(examples, kLongestTry);
        return outcome.end == checks::process::Outcome::End::Exited ? outcome.exit_code : -1;
    }

    [[nodiscard]] checks::process::Outcome run(std::vector<std::string> arguments,
                                               std::chrono::seconds limit = std::chrono::hours(1)) const {
        arguments.insert(arguments.begin(), python_);
        return testing::must(
            checks::process::run({.argv = arguments,
                                  .environment = {{"PYTHONPATH", testing::source_dir() / "tests/bench"},
                                                  {"HELPERS", scratch_ / "helpers.json"},
                                                  {"MPLBACKEND", "Agg"}},
                                  .directory = repository().path(),
                                  .timeout = limit}));
    }

    std::string name_;
    std::string python_;
    testing::TempDir scratch_;
    LocalProject project_;
};

}  // namespace

Figures reach_in_networkx() {
    const Package package("networkx", "python");
    std::vector<double> full_runs(kFullRuns);
    for (double& taken : full_runs) taken = package.full_run();
    const double full = median(full_runs);
    const double audit = package.audit();
    return {
        {"A whole audit of networkx, beside pytest --doctest-modules", "s", audit, full, at_most(8)},
        {"A review of one of its helpers, beside the same", "s", package.review(), full, at_most(1 / 2.5)}};
}

Figures reach_in_mpmath() {
    const Package package("mpmath", "large");
    const double full = package.full_run();
    const double audit = package.audit();
    return {
        {"A whole audit of mpmath, beside pytest --doctest-modules", "s", audit, full},
        {"A review of one of its helpers, beside the same", "s", package.review(), full, at_most(1 / 10.0)}};
}

}  // namespace docent::bench
