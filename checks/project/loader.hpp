// Reads and parses the Python files of a change.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/project/change.hpp"

namespace docent::checks {

/// GitHub lists no more files than this, so none beyond could get a comment.
inline constexpr std::size_t kMaxChangedFiles = 3000;

struct LoadedChange {
    Change change;
    std::vector<ChangedFile> broken;  ///< Files that the change left unparsable.
    std::vector<NotChecked> not_checked;
};

[[nodiscard]] Result<LoadedChange> load_change(const Workspace& workspace, const Runtime& runtime);

/// The same change, had its author written these bytes in these files.
[[nodiscard]] Result<LoadedChange> revise_change(const LoadedChange& loaded,
                                                 const std::map<std::string, std::string>& files,
                                                 const Runtime& runtime);

}  // namespace docent::checks
