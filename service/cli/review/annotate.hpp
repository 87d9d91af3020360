// `docent annotate`
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand annotate_subcommand();

}  // namespace docent::cli
