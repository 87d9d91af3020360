// Reads one line of a roster, as views that the writer can replace.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "service/campaign/reports/roster.hpp"

namespace docent::campaign {

struct ListItem {
    RosterLine person;  ///< With no login if the line names nobody for certain.
    std::string_view line;
    std::string_view box;  ///< Empty if it has none, and then it is not on the roster.
    std::vector<std::string_view> excuses;
    bool struck = false;
    const char* doubt = nullptr;  ///< A catalogue key, for a mark or a note that could mean either.
};

/// Nothing unless the line starts with a bullet, a number or a box.
[[nodiscard]] std::optional<ListItem> read_list_item(std::string_view line);

}  // namespace docent::campaign
