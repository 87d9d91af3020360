// Chooses the checker for each file: the project's own, or else one that only advises.
#pragma once

#include <string_view>
#include <vector>

#include "checks/tools/type_checker/type_checker.hpp"

namespace docent::checks::typing {

/// The table of checkers.
[[nodiscard]] const tools::TypeChecker& checker_of(CheckerRun::Tool tool);

class Choice {
public:
    Choice(const Change& change, const Interpreter& python);

    /// False for a file that docent.yml keeps from all checkers.
    [[nodiscard]] bool admits(std::string_view path) const;
    /// The runs whose errors in this file stop a change, one for each tool.
    [[nodiscard]] std::vector<const CheckerRun*> binding(std::string_view path) const;
    /// For any other file, and for examples: mypy, with the nearest settings.
    [[nodiscard]] const CheckerRun& adviser(std::string_view path) const;

private:
    /// Null if the project runs that tool nowhere above the file.
    [[nodiscard]] const CheckerRun* nearest(CheckerRun::Tool tool, std::string_view path) const;

    const Change& change_;
    const Habits& habits_;
    const Interpreter& python_;
    bool off_;
    std::optional<CheckerRun> asked_;  // by `typing.checker`, with no settings
    FileScope paths_;
    CheckerRun plain_mypy_;
};

}  // namespace docent::checks::typing
