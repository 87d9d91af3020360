// `docent jobs`: lists and retries the jobs that failed for good.
#pragma once

#include "service/cli/subcommand.hpp"

namespace docent::cli {

[[nodiscard]] Subcommand jobs_subcommand();

}  // namespace docent::cli
