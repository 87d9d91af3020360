// `docent env`: the operator's named Python environments.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand env_subcommand();

}  // namespace docent::cli
