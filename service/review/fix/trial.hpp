// Makes the commit that a request asks for in the mirror, and checks it as a whole.
#pragma once

#include "service/worker/features.hpp"

namespace docent::review::fix {

/// Ends by asking for the commit, or with an answer that says why not and gives the patch.
[[nodiscard]] worker::Outcome run_trial(worker::Context& context, const storage::Job& job,
                                        const worker::Features& features);

}  // namespace docent::review::fix
