// GET /healthz and GET /readyz.
#pragma once

#include <functional>
#include <vector>

#include "service/http/route.hpp"
#include "storage/database.hpp"

namespace docent::http {

/// /healthz says that the process answers. /readyz counts the queue, and is 503 if that cannot be read or a
/// delivery cannot be stored.
[[nodiscard]] std::vector<Route> health_routes(
    storage::Database& database, const std::function<bool()>& can_store = [] { return true; });

}  // namespace docent::http
