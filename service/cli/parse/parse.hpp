// `docent parse`: shows how docent reads a title, a comment, a report's name or a board.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand parse_subcommand();

}  // namespace docent::cli
