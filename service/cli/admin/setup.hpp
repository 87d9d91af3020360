// `docent setup`: creates the GitHub App and stores its credentials.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand setup_subcommand();

}  // namespace docent::cli
