// Carries changes between a board's rows and the tasks.
//
// The merge is three-way. A cell that differs between two versions of the issue was changed by a maintainer,
// and wins. Every other cell is docent's to keep, whatever it says.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "service/campaign/board/board.hpp"
#include "service/campaign/tasks/ledger.hpp"

namespace docent::campaign {

/// By login in lower case.
using People = std::map<std::string, Person>;

/// Both as owner/name. They differ when the board is in a sibling repository.
struct BoardHomes {
    std::string campaign;
    std::string board;
};

/// Takes in what changed from `before` to `after`. With no rows before, that adopts the board.
/// `people` must hold the `logins_to_know`. Returns the tasks that were done until their merged pull request
/// was taken off their row.
std::vector<std::string> take_in(Ledger& ledger, const std::vector<Row>& before,
                                 const std::vector<Row>& after, const People& people,
                                 const BoardHomes& homes);

/// The claimants of the rows that differ.
[[nodiscard]] std::vector<std::string> logins_to_know(const std::vector<Row>& before,
                                                      const std::vector<Row>& after);

/// What `take_in` should be told the board was, for it to accept every task, title and path that `rows` has
/// and to leave the claims of known tasks alone.
[[nodiscard]] std::vector<Row> as_known(const Ledger& ledger, const std::vector<Row>& rows);

/// `rows` with the status, claimants and pull requests that they had in `older`: what `take_in` should be
/// told the board was, when a maintainer saves a changed copy of `older`.
[[nodiscard]] std::vector<Row> with_standing_of(const std::vector<Row>& older, std::vector<Row> rows);

/// What the board should say.
[[nodiscard]] std::vector<Row> rows_of(const Ledger& ledger, const BoardHomes& homes);

}  // namespace docent::campaign
