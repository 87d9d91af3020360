// What an audit of the default branch means for a campaign's tasks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/campaign/board/board.hpp"
#include "service/config/campaigns.hpp"
#include "storage/watches.hpp"

namespace docent::campaign {

using WatchedFiles = std::vector<storage::WatchedFile>;

/// The sum over the files that a row names, or nothing if it names none. `files` are sorted by path.
[[nodiscard]] std::optional<storage::WatchedFile> work_in(const Row& row, const WatchedFiles& files);

/// The library's files, within those paths if any, that have not met the goal and that no row stands for.
/// A finished row does not stand for work that is there now, and a struck one does.
[[nodiscard]] WatchedFiles new_work(WatchedFiles files, const std::vector<Row>& rows, config::Goal goal,
                                    const std::vector<std::string>& within);

}  // namespace docent::campaign
