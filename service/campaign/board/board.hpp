// Reads the task tables of a tracking issue, and writes changes back in their own style.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "storage/campaign_records.hpp"

namespace docent::campaign {

using storage::TaskStatus;

struct Claimant {
    std::string login;
    TaskStatus stage = TaskStatus::Claimed;  ///< By their emoji or badge.
    bool partial = false;                    ///< Their badge says 部分完成.

    bool operator==(const Claimant&) const = default;
};

struct RowPull {
    std::string repository;  ///< owner/name; empty for the one the board is in.
    int number = 0;
    std::string owner;  ///< The claimant it is listed with, where the board tells.

    bool operator==(const RowPull&) const = default;
};

struct Row {
    std::string id;
    std::string title;
    std::vector<std::string> paths;
    bool struck = false;
    std::optional<TaskStatus> mark;  ///< What an emoji, a status cell or a tick says of the whole row.
    TaskStatus status = TaskStatus::Open;
    std::vector<Claimant> claimants;
    std::vector<RowPull> pulls;
    storage::Day done_on;  ///< The date beside a tick.

    /// Null if there is none with that login, in any case.
    [[nodiscard]] const Claimant* claimant(std::string_view login) const;
    bool operator==(const Row&) const = default;
};

/// In order, struck rows included. Of rows with one id, the first that is not struck counts.
[[nodiscard]] std::vector<Row> read_board(std::string_view body);

/// A message for each line that looks like a task and was not read, or not read whole.
[[nodiscard]] std::vector<checks::Message> unread_rows(std::string_view body);

/// Where a board is, for spelling its pull requests.
struct BoardPlace {
    std::string web_url;     ///< "https://github.com"
    std::string repository;  ///< owner/name
};

/// Gives each task of `body` the status, claimants and pull requests of its entry in `rows`, as far as the
/// board's style can show them. A cell that already says so keeps its bytes, as does everything else.
[[nodiscard]] std::string write_rows(std::string_view body, const std::vector<Row>& rows,
                                     const BoardPlace& place);

/// Brings the statistics tables, a "3/6" of overall progress and the list of contributors in line with the
/// rows. `earlier` is the body they were last counted for: it tells who was put on that list by hand.
[[nodiscard]] std::string write_totals(std::string_view body, std::string_view earlier);

}  // namespace docent::campaign
