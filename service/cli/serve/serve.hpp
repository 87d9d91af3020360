// `docent serve`: the GitHub App.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand serve_subcommand();

}  // namespace docent::cli
