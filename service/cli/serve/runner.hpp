// `docent runner`: takes checks from the queue, and runs them here.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand runner_subcommand();

}  // namespace docent::cli
