// The columns of a board that count the work in each task's files, and rows for more files.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/campaign/board/board.hpp"
#include "storage/watches.hpp"

namespace docent::campaign {

/// Rewrites the numbers under the headers that `docent audit --format board` prints. A row for which `count`
/// gives nothing stays as it is, and so does a cell that holds more than a number.
[[nodiscard]] std::string write_counts(
    std::string_view body, const std::function<std::optional<storage::WatchedFile>(const Row&)>& count);

struct AddedRows {
    std::string body;
    std::vector<std::string> ids;
};

/// Adds an open row for each file to the last table of files. Their ids go on from the highest of their kind
/// on the board and in `used_ids`. Nothing if there is no such table.
[[nodiscard]] std::optional<AddedRows> add_rows(std::string_view body,
                                                const std::vector<storage::WatchedFile>& files,
                                                std::vector<std::string> used_ids);

}  // namespace docent::campaign
