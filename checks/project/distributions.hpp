// What installing the repository would tell `importlib.metadata`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "checks/project/change.hpp"

namespace docent::checks {

/// The name, version and entry points of each distribution that the head declares.
[[nodiscard]] nlohmann::json distributions_of(const Change& change, const Runtime& runtime);

}  // namespace docent::checks
