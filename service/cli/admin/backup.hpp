// `docent backup`: copies the database while it is in use, and restores a copy.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand backup_subcommand();

}  // namespace docent::cli
