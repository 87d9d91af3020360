// `docent action`: one review inside a GitHub Actions job, which deploy/hooks/action.sh starts.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand action_subcommand();

}  // namespace docent::cli
