// The same one-file pull request in a small repository and a large one.
#include <nlohmann/json.hpp>

#include "tests/bench/local_project.hpp"
#include "tests/bench/rows.hpp"

namespace docent::bench {

namespace {

constexpr int kRounds = 5;
constexpr int kFilesInPackage = 100;

struct Cost {
    double seconds;
    double seconds_on_new_base;
    double mib;
};

std::string module_text(int value) {
    return fmt::format(
        "def value() -> int:\n    \"\"\"\n    >>> value()\n    {0}\n    \"\"\"\n    return {0}\n", value);
}

Cost cost_among(int count) {
    LocalProject project;
    const testing::GitRepository& repository = project.repository;
    testing::Files files{{"pkg/__init__.py", ""}};
    for (int index = 0; index < count; ++index) {
        const std::string name = index % kFilesInPackage == 0 ? "__init__" : fmt::format("m{}", index);
        files[fmt::format("pkg/p{}/{}.py", index / kFilesInPackage, name)] = module_text(index);
    }
    repository.commit(files);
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
    timed_review();
    std::vector<double> warm;
    std::vector<double> moved;
    for (int round = 0; round < kRounds; ++round) {
        warm.push_back(timed_review());
        repository.git({"switch", "--quiet", "main"});
        repository.commit({{"pkg/p1/m101.py", module_text(++value)}});
        moved.push_back(timed_review());
    }
    open_pull();
    return {median(warm), median(moved), project.peak_mib_of_review()};
}

}  // namespace

Figures repository_size() {
    const Cost small = cost_among(2'000);
    const Cost large = cost_among(20'000);
    return {{"A one-file change among 20,000 files, beside 2,000", "s", large.seconds, small.seconds,
             at_most(1.5)},
            {"The same, just after a merge moved the base", "s", large.seconds_on_new_base,
             small.seconds_on_new_base, at_most(1.5)},
            {"The same, peak memory of all processes", "MiB", large.mib, small.mib, at_most(1.5)}};
}

}  // namespace docent::bench
