// What one run of the mypy probe found.
#pragma once

#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "checks/model/message.hpp"
#include "checks/typing/unit.hpp"

namespace docent::checks::typing {

struct Verdict {
    std::map<std::string, Checked> checked;  ///< By a unit's path, at positions in its text.
    std::map<std::string, Message> failed;   ///< Units of a batch that mypy gave up on.
    /// Units and imported files that would have stopped mypy, with its words. It went on without them.
    std::map<std::string, std::string> unreadable;
    std::map<std::string, std::string> unusable_plugins;  ///< With the reason.
};

[[nodiscard]] Verdict read_verdict(const nlohmann::json& reply);

}  // namespace docent::checks::typing
