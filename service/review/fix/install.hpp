// Committing fixes, as a feature of the service.
#pragma once

#include "service/worker/features.hpp"

namespace docent::review::fix {

/// `features` must stay where it is, as for `review::install`.
void install(worker::Features& features);

}  // namespace docent::review::fix
