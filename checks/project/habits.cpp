#include "checks/project/habits.hpp"

#include <algorithm>

#include "checks/project/command_line.hpp"
#include "checks/project/commands/paths.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks {

namespace {

template <typename Run>
std::vector<const Run*> runs_covering(const std::vector<Run>& runs, std::string_view path) {
    std::vector<const Run*> found;
    for (const Run& run : runs) {
        if (run.covers(path)) found.push_back(&run);
    }
    // Among equals, a subproject's own run knows its files best.
    std::ranges::stable_sort(found, {}, [](const Run* run) {
        return std::pair(run->standing == Standing::Advisory, -std::ssize(folder_of(run->config)));
    });
    return found;
}

template <typename Run>
const Run* run_near(const std::vector<Run>& runs, std::string_view path) {
    if (const auto covering = runs_covering(runs, path); !covering.empty()) return covering.front();
    const Run* nearest = nullptr;
    for (const Run& run : runs) {
        if (lies_in(path, run.folder) && (nearest == nullptr || run.folder.size() > nearest->folder.size()))
            nearest = &run;
    }
    return nearest;
}

/// The surest first, and one of each that a matrix of jobs repeats.
template <typename Run>
std::vector<Run> in_order(std::vector<Run> runs, const auto& particulars) {
    std::ranges::stable_sort(runs, {}, &ToolRun::standing);
    const auto essence = [&](const Run& run) {
        return std::tuple_cat(std::tie(run.tool, run.folder, run.config, run.flags, run.scope.paths(),
                                       run.scope.left_out(), run.scope.required()),
                              particulars(run));
    };
    std::vector<Run> kept;
    for (Run& run : runs) {
        if (!std::ranges::contains(kept, essence(run), essence)) kept.push_back(std::move(run));
    }
    return kept;
}

}  // namespace

bool ExampleRun::covers(std::string_view path) const {
    if (!scope.covers(path)) return false;
    return is_python(path) ? docstrings : !PathFilter({}, pages).admits(path);
}

std::vector<const CheckerRun*> Habits::checkers_of(std::string_view path) const {
    return runs_covering(checkers, path);
}

std::vector<const ExampleRun*> Habits::runners_of(std::string_view path) const {
    return runs_covering(runners, path);
}

const CheckerRun* Habits::checker_near(std::string_view path) const {
    return run_near(checkers, path);
}

const ExampleRun* Habits::runner_near(std::string_view path) const {
    return run_near(runners, path);
}

std::string_view name_of(CheckerRun::Tool tool) {
    return std::array{"mypy", "pyright", "pyrefly", "ty"}.at(std::to_underlying(tool));
}

std::string_view name_of(ExampleRun::Tool tool) {
    return std::array{"pytest", "doctest", "xdoctest", "sphinx"}.at(std::to_underlying(tool));
}

Habits read_habits(Documents& documents, const Layout& layout) {
    const Commands commands(
        documents, {std::from_range, layout.subprojects | std::views::transform(&Subproject::folder)});
    const Survey survey{documents, layout, commands};
    return {.checkers = in_order(read_checkers(survey),
                                 [](const CheckerRun& run) { return std::tie(run.isolated_with); }),
            .runners = in_order(
                read_runners(survey),
                [](const ExampleRun& run) { return std::tie(run.docstrings, run.pages, run.plugins); }),
            .unreadable = documents.unreadable()};
}

}  // namespace docent::checks
