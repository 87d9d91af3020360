// `docent doctor`: checks an installation, and says how to mend what is wrong.
#pragma once

#include "checks/project/description.hpp"
#include "service/cli/subcommand.hpp"

namespace docent::cli {

/// As `docent doctor --repo` does.
void print_lessons(const std::vector<checks::Lesson>& lessons);

[[nodiscard]] Subcommand doctor_subcommand();

}  // namespace docent::cli
