#include "checks/typing/choice.hpp"

#include <algorithm>

#include "checks/tools/mypy/mypy.hpp"
#include "checks/tools/pyrefly/pyrefly.hpp"
#include "checks/tools/pyright/pyright.hpp"
#include "checks/tools/ty/ty.hpp"

namespace docent::checks::typing {

namespace {

using Tool = CheckerRun::Tool;

const std::map<Tool, const tools::TypeChecker& (*)()> kCheckers{{Tool::Mypy, tools::mypy},
                                                                {Tool::Pyright, tools::pyright},
                                                                {Tool::Pyrefly, tools::pyrefly},
                                                                {Tool::Ty, tools::ty}};

}  // namespace

const tools::TypeChecker& checker_of(Tool tool) {
    return kCheckers.at(tool)();
}

Choice::Choice(const Change& change, const Interpreter& python)
    : change_(change),
      habits_(*change.habits),
      python_(python),
      off_(change.settings.typing.checker == "none") {
    for (const Tool tool : kCheckers | std::views::keys) {
        if (name_of(tool) == change.settings.typing.checker) asked_.emplace().tool = tool;
    }
    for (const std::string& path : change.settings.typing.paths) paths_.add(path == "." ? "" : path);
}

bool Choice::admits(std::string_view path) const {
    return !off_ && (!paths_.is_stated() || paths_.covers(path));
}

std::vector<const CheckerRun*> Choice::binding(std::string_view path) const {
    if (!admits(path)) return {};
    if (asked_) {
        const CheckerRun* run = nearest(asked_->tool, path);
        if (run == nullptr) return {&*asked_};
        if (paths_.is_stated() || run->covers(path)) return {run};
        return {};
    }
    std::vector<const CheckerRun*> runs = habits_.checkers_of(path);
    if (const CheckerRun* near = habits_.checker_near(path); near != nullptr && paths_.is_stated())
        runs.push_back(near);
    std::erase_if(runs, [](const CheckerRun* run) { return run->standing == Standing::Advisory; });
    // A change may keep a file that it adds from a checker, and the project's run then passes.
    if (!paths_.is_stated() && change_.head_habits != change_.habits &&
        !change_.base->files().is_file(std::string(path))) {
        const std::vector<const CheckerRun*> kept = change_.head_habits->checkers_of(path);
        std::erase_if(runs, [&](const CheckerRun* run) {
            return !std::ranges::contains(kept, run->tool, &CheckerRun::tool);
        });
    }
    // A hook that sees none of the project's packages finds less than a run that does.
    std::ranges::stable_partition(runs, [](const CheckerRun* run) { return !run->isolated_with; });
    std::vector<const CheckerRun*> chosen;
    for (const CheckerRun* run : runs) {
        if (!std::ranges::contains(chosen, run->tool, &CheckerRun::tool) &&
            checker_of(run->tool).is_installed(python_))
            chosen.push_back(run);
    }
    // docent's own copy may be another version, so it is used only where nothing else would be.
    if (chosen.empty() && !runs.empty()) chosen = {std::ranges::min(runs, {}, &CheckerRun::tool)};
    return chosen;
}

const CheckerRun& Choice::adviser(std::string_view path) const {
    const CheckerRun* run = nearest(Tool::Mypy, path);
    return run == nullptr ? plain_mypy_ : *run;
}

const CheckerRun* Choice::nearest(Tool tool, std::string_view path) const {
    const auto rank = [&](const CheckerRun& run) {
        return std::tuple(run.covers(path), run.standing != Standing::Advisory, run.folder.size(),
                          !run.isolated_with);
    };
    const CheckerRun* best = nullptr;
    for (const CheckerRun& run : habits_.checkers) {
        const bool above = run.covers(path) || run.folder.empty() || path.starts_with(run.folder + "/");
        if (run.tool == tool && above && (best == nullptr || rank(run) > rank(*best))) best = &run;
    }
    return best;
}

}  // namespace docent::checks::typing
