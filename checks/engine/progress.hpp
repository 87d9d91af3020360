// What a campaign still has to do in the files of a change.
#pragma once

#include <vector>

#include "checks/engine/analysis.hpp"

namespace docent::checks {

[[nodiscard]] std::vector<FileProgress> progress_of(const Analysis& analysis);

}  // namespace docent::checks
