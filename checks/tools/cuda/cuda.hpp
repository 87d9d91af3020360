// Proves that a sandbox can use the GPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::checks::cuda {

/// Runs a kernel in a sandbox that is made as an example's is. Returns the device's name.
[[nodiscard]] Result<std::string> run_kernel();

/// Takes GPU out of `capabilities` unless a kernel runs, and then says why.
[[nodiscard]] std::optional<Message> refuse_unproven_gpu(std::vector<std::string>& capabilities);

}  // namespace docent::checks::cuda
