#include "service/operations/install.hpp"

#include <algorithm>
#include <memory>

#include "service/operations/catch_up.hpp"
#include "service/operations/pruning.hpp"

namespace docent::operations {

namespace {

using namespace std::chrono_literals;

/// How soon catching up is tried again when GitHub could not be asked.
constexpr storage::Duration kCatchUpRetry = 20s;

}  // namespace

void install(worker::Features& features, const worker::Services& services) {
    const auto catch_up = std::make_shared<CatchUp>(services);
    features.timers.push_back(
        {.name = "catching up",
         .period = std::min<storage::Duration>(kCatchUpRetry, services.settings.catch_up_interval),
         .run = [catch_up](const std::stop_token& stop) { catch_up->run_if_due(stop); }});
    features.timers.push_back(
        {.name = "pruning", .period = kPruningPeriod, .run = [services](const std::stop_token&) {
             prune(services.settings, services.database);
         }});
}

}  // namespace docent::operations
