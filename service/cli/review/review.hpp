// `docent review`: the App's review, before pushing.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand review_subcommand();

}  // namespace docent::cli
