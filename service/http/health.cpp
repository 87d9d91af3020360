#include "service/http/health.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "storage/queue.hpp"

namespace docent::http {
namespace {

Response readiness(storage::Database& database, bool can_store) {
    try {
        const storage::QueueCounts counts =
            database.read([](const auto& transaction) { return storage::count_jobs(transaction); });
        return {.status = can_store ? 200 : 503,
                .body = fmt::format(
                    R"({{{}"queue":{{"pending":{},"running":{},"failed":{}}}}})",
                    can_store ? "" : R"("error":"deliveries cannot be stored; is the disk full?",)",
                    counts.pending, counts.running, counts.failed),
                .headers = {{"Cache-Control", "no-store"}}};
    } catch (const storage::Error& error) {
        spdlog::error("the queue could not be counted: {}", error.what());
        return error_response(503, "the database cannot be read");
    }
}

}  // namespace

std::vector<Route> health_routes(storage::Database& database, const std::function<bool()>& can_store) {
    return {
        {.path = "/healthz", .handle = [](const Request&) { return Response{.body = R"({"status":"ok"})"}; }},
        {.path = "/readyz",
         .handle = [&database, can_store](const Request&) { return readiness(database, can_store()); }}};
}

}  // namespace docent::http
