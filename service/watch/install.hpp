// Watches each repository's default branch. See docs/watching.md.
#pragma once

#include "service/worker/features.hpp"

namespace docent::watch {

void install(worker::Features& features, const worker::Services& services);

}  // namespace docent::watch
