// Turns the proposals for one file into line edits that can all be applied together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/fixes/imports.hpp"

namespace docent::checks::fixes {

struct Candidate {
    const Proposal* proposal = nullptr;
    LineRange finding;  ///< An inserted line is attached to these lines if it borders on them.
};

/// One fix for each candidate. Any two edits among them are equal or share no line: candidates that meet on
/// a line get one fix between them. One that contradicts an earlier candidate, or changes nothing, gets none.
[[nodiscard]] std::vector<std::optional<Fix>> plan(const std::string& path, const Module& module,
                                                   const std::vector<Candidate>& candidates,
                                                   ImportPolicy policy);

}  // namespace docent::checks::fixes
