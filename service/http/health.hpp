// GET /healthz and GET /readyz.
#pragma once

#include <vector>

#include "service/http/route.hpp"
#include "storage/database.hpp"

namespace docent::http {

/// /healthz says that the process answers. /readyz counts the queue, and is 503 if it cannot be read.
[[nodiscard]] std::vector<Route> health_routes(storage::Database& database);

}  // namespace docent::http
