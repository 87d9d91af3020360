// What every row of the benchmark is made of.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace docent::bench {

struct Goal {
    enum class Is { AtLeast, AtMost };
    Is is;
    double ratio;
};

[[nodiscard]] constexpr Goal at_least(double ratio) {
    return {Goal::Is::AtLeast, ratio};
}
[[nodiscard]] constexpr Goal at_most(double ratio) {
    return {Goal::Is::AtMost, ratio};
}

/// Held to its goal, if it has one, by `measured / beside`.
struct Figure {
    std::string what;
    std::string unit;
    double measured;
    std::optional<double> beside;
    std::optional<Goal> goal;
};

using Figures = std::vector<Figure>;

[[nodiscard]] double seconds(const std::function<void()>& work);
[[nodiscard]] double percentile(std::vector<double> values, int percent);
[[nodiscard]] inline double median(std::vector<double> values) {
    return percentile(std::move(values), 50);
}

/// The medians of both, which take turns, so that a slow spell of the machine falls on both alike.
[[nodiscard]] std::pair<double, double> in_turns(int rounds, const std::function<double()>& one,
                                                 const std::function<double()>& other);

/// Throws unless `holds`: a figure for work that was not done is worth nothing.
void require(bool holds, std::string_view what);

/// The resident memory of a process and all its descendants.
[[nodiscard]] double resident_mib(pid_t pid);
/// The most that the process itself has had resident.
[[nodiscard]] double peak_mib(pid_t pid);

/// Where ./dev bench installed Probot and the project's Python.
[[nodiscard]] std::filesystem::path baselines_dir();

}  // namespace docent::bench
