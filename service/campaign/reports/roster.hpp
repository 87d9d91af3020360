// Reads and writes the `- [ ] @user` list of a collection issue.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::campaign {

struct RosterLine {
    std::string login;  ///< The first on the line: a former login or a mentor may follow it.
    bool ticked = false;
    bool excused = false;  ///< The line says 请假 or "excused", of this period and with no "not".

    bool operator==(const RosterLine&) const = default;
};

/// In order, each person once. Struck names, quotes and code are left out.
[[nodiscard]] std::vector<RosterLine> read_roster(std::string_view body);

/// A message for each line that seems to belong to the roster and was not read, or not read whole.
[[nodiscard]] std::vector<checks::Message> unread_roster_lines(std::string_view body);

/// Makes the list that of `lines`: ticks, unticks, adds at its end and removes. Also keeps the counts of
/// members and of reports, if the issue has them. Everything else keeps its bytes.
[[nodiscard]] std::string write_roster(std::string_view body, const std::vector<RosterLine>& lines);

}  // namespace docent::campaign
