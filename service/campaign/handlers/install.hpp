// Adds boards, tasks and weekly reports to the service.
#pragma once

#include "service/worker/features.hpp"

namespace docent::campaign {

void install(worker::Features& features, const worker::Services& services);

}  // namespace docent::campaign
