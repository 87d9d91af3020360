// Adds slash commands and sign-up phrases to the service.
#pragma once

#include "service/worker/features.hpp"

namespace docent::commands {

/// After campaign::install, whose jobs the commands ask for.
void install(worker::Features& features, const worker::Services& services);

}  // namespace docent::commands
