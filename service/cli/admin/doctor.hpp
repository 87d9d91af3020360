// `docent doctor`: checks an installation, and says how to mend what is wrong.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand doctor_subcommand();

}  // namespace docent::cli
