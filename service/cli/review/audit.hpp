// `docent audit`: whole files instead of a change.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand audit_subcommand();

}  // namespace docent::cli
