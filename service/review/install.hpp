// Reviewing pull requests, as a feature of the service.
#pragma once

#include "service/worker/features.hpp"

namespace docent::review {

/// `features` must stay where it is: the check job reads the hooks that others add to it later.
void install(worker::Features& features, const worker::Services& services);

}  // namespace docent::review
