// `docent init`: says what docent would check in a repository, and writes the files that it lacks.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand init_subcommand();

}  // namespace docent::cli
