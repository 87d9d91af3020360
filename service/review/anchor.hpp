// Decides where on a pull request a finding can be shown.
#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "checks/model/report.hpp"

namespace docent::review {

using checks::LineRange;

/// The lines of the new file that each hunk shows, added and unchanged alike.
using Hunks = std::vector<LineRange>;

/// From a file's `patch` as GitHub lists it. What is no hunk header is passed over.
[[nodiscard]] Hunks hunks_of(std::string_view patch);

/// The lines of the new file right above which the patch shows a deleted line.
[[nodiscard]] std::set<int> lines_after_deletions(std::string_view patch);

/// The part of `lines` that GitHub accepts a comment on, or nothing if all of it is outside the diff.
/// GitHub rejects a whole review for one bad anchor, so every comment goes through here.
[[nodiscard]] std::optional<LineRange> anchor_in(const Hunks& hunks, LineRange lines);

}  // namespace docent::review
