// The dashboard: its page, its JSON API (page/openapi.json, docs/api.md) and /metrics.
#pragma once

#include "service/worker/features.hpp"

namespace docent::runners {
class Fleet;
}

namespace docent::dashboard {

/// None of its routes writes anything or calls GitHub.
void install(worker::Features& features, const worker::Services& services,
             const runners::Fleet* fleet = nullptr);

}  // namespace docent::dashboard
