// Asks a probe a question in JSON.
#pragma once

#include <stop_token>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "checks/system/sandbox/sandbox.hpp"

namespace docent::checks::typing {

/// The probe's reply, or why `tool` gave none: it crashed, or ran out of time or memory.
[[nodiscard]] Result<nlohmann::json> call_probe(const std::string& tool, sandbox::Job job,
                                                const nlohmann::json& request, const std::stop_token& stop);

/// That `tool` stopped with this output, of which the end is shown.
[[nodiscard]] Message crash_message(const std::string& tool, std::string_view output);

}  // namespace docent::checks::typing
