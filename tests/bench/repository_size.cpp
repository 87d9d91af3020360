// The same one-file pull request in a small repository and a large one.
#include <nlohmann/json.hpp>

#include "tests/bench/local_project.hpp"
#include "tests/bench/rows.hpp"
#include "tests/bench/served_project.hpp"

namespace docent::bench {

namespace {

constexpr int kRounds = 5;
constexpr int kFilesInPackage = 100;

struct Cost {
    double first_seconds;
    double seconds;
    double seconds_on_new_base;
    double mib;
};

std::string module_text(int value) {
    return fmt::format(
        "def value() -> int:\n    \"\"\"\n    >>> value()\n    {0}\n    \"\"\"\n    return {0}\n", value);
}

std::map<std::string, std::string> modules(int count) {
    std::map<std::string, std::string> files{{"pkg/__init__.py", ""}};
    for (int index = 0; index < count; ++index) {
        const std::string name = index % kFilesInPackage == 0 ? "__init__" : fmt::format("m{}", index);
        files[fmt::format("pkg/p{}/{}.py", index / kFilesInPackage, name)] = module_text(index);
    }
    return files;
}

double served_seconds_among(int count) {
    ServedProject project({std::from_range, modules(count)});
    std::vector<double> times;
    for (int round = 0; round <= kRounds; ++round) {
        times.push_back(project.check_seconds([&](auto& repo) {
            repo.open_pull("author", "Edit", {{"pkg/p0/m1.py", module_text(count + round)}});
        }));
    }
    return median({times.begin() + 1, times.end()});
}

Cost cost_among(int count) {
    LocalProject project;
    const testing::GitRepository& repository = project.repository;
    repository.commit({std::from_range, modules(count)});
    int value = count;
    const auto open_pull = [&] {
        repository.git({"switch", "--quiet", "--force-create", "topic", "main"});
        repository.commit({{"pkg/p0/m1.py", module_text(++value)}});
    };
    const auto timed_review = [&] {
        open_pull();
        return seconds(
            [&] { require(project.review()["examples"]["passed"] == 1, "the example did not run"); });
    };
    const double cold = timed_review();
    std::vector<double> warm;
    std::vector<double> moved;
    for (int round = 0; round < kRounds; ++round) {
        warm.push_back(timed_review());
        repository.git({"switch", "--quiet", "main"});
        repository.commit({{"pkg/p1/m101.py", module_text(++value)}});
        moved.push_back(timed_review());
    }
    open_pull();
    return {cold, median(warm), median(moved), project.peak_mib_of_review()};
}

}  // namespace

Figures repository_size() {
    const Cost small = cost_among(2'000);
    const Cost large = cost_among(20'000);
    return {{"A one-file change among 20,000 files, beside 2,000", "s", large.seconds, small.seconds,
             at_most(1.5)},
            {"The same, just after a merge moved the base", "s", large.seconds_on_new_base,
             small.seconds_on_new_base, at_most(1.5)},
            {"The same, peak memory of all processes", "MiB", large.mib, small.mib, at_most(1.5)},
            {"The same in the service, with its fetch", "s", served_seconds_among(20'000),
             served_seconds_among(2'000), at_most(1.5)},
            {"A repository's very first review, which checks its base out", "s", large.first_seconds,
             small.first_seconds}};
}

}  // namespace docent::bench
