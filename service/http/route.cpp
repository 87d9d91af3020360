#include "service/http/route.hpp"

#include <nlohmann/json.hpp>

namespace docent::http {

Response error_response(int status, const std::string& message) {
    const nlohmann::json body{{"error", {{"status", status}, {"message", message}}}};
    return {.status = status, .body = body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

}  // namespace docent::http
