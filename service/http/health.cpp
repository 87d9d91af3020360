#include "service/http/health.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "storage/queue.hpp"

namespace docent::http {
namespace {

Response readiness(storage::Database& database) {
    try {
        const storage::QueueCounts counts =
            database.read([](const auto& transaction) { return storage::count_jobs(transaction); });
        return {.body = fmt::format(R"({{"queue":{{"pending":{},"running":{},"failed":{}}}}})",
                                    counts.pending, counts.running, counts.failed),
                .headers = {{"Cache-Control", "no-store"}}};
    } catch (const storage::Error& error) {
        spdlog::error("the queue could not be counted: {}", error.what());
        return error_response(503, "the database cannot be read");
    }
}

}  // namespace

std::vector<Route> health_routes(storage::Database& database) {
    return {
        {.path = "/healthz", .handle = [](const Request&) { return Response{.body = R"({"status":"ok"})"}; }},
        {.path = "/readyz", .handle = [&database](const Request&) { return readiness(database); }}};
}

}  // namespace docent::http
