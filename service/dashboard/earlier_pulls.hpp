// Finds the pull requests of which no event has told, such as those that are older than the installation.
#pragma once

#include "service/worker/features.hpp"

namespace docent::dashboard {

/// Adds the job storage::kPullListJob. It only reads: none of these pull requests is checked or spoken to.
void install_pull_lists(worker::Features& features);

}  // namespace docent::dashboard
