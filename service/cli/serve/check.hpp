// `docent check`: the process in which `docent serve` has a pull request judged.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand check_subcommand();

}  // namespace docent::cli
