// The routes under /api/v1.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "service/dashboard/view.hpp"
#include "service/http/route.hpp"

namespace docent::dashboard {

struct Endpoint {
    std::string path;
    std::function<http::Response(const View&, const http::Request&)> answer;
};

[[nodiscard]] std::vector<Endpoint> api_endpoints();

}  // namespace docent::dashboard
