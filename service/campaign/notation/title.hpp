// Reads a pull request's title for its campaign and tasks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "service/campaign/notation/task_ids.hpp"
#include "service/config/campaigns.hpp"

namespace docent::campaign {

struct Title {
    const config::Campaign* campaign = nullptr;  ///< Without one, nothing else is read.
    IdList tasks;                                ///< None for a revert, which finishes nothing.
    bool partial = false;                        ///< It says `-part`.
    bool reverts = false;
};

/// The campaign is the first of `campaigns` with a marker in the title. Ids sit in a bracket group of their
/// own, or follow "No" or "task".
[[nodiscard]] Title read_title(std::string_view title, const std::vector<config::Campaign>& campaigns);

/// How a title that names those tasks starts: "[Typing][A-1, A-2]".
[[nodiscard]] std::string title_for(const config::Campaign& campaign, const std::vector<std::string>& ids);

[[nodiscard]] bool is_revert(std::string_view title);

/// The folders that a title claims whole: "pkg/io" for "Annotate `pkg/io/*`".
[[nodiscard]] std::vector<std::string> folders_in_title(std::string_view title);

}  // namespace docent::campaign
