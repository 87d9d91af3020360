// Finds a campaign's board and an issue's campaign, across sibling repositories too.
#pragma once

#include <optional>
#include <string_view>

#include "service/campaign/handlers/kept_board.hpp"
#include "storage/watches.hpp"

namespace docent::campaign {

/// Case makes no difference. Null if there is none.
[[nodiscard]] const config::Campaign* find_campaign(const config::RepositoryConfig& config,
                                                    std::string_view id);

/// Nothing if the board is in a sibling repository that docent cannot reach, that does not list this one
/// under `boards_for`, or if either is private: each would show the other's content.
[[nodiscard]] github::Result<std::optional<KeptBoard>> board_of(worker::Context& home,
                                                                const config::Campaign& campaign);

/// The board that an issue is, for a campaign of this repository or of a sibling.
[[nodiscard]] github::Result<std::optional<KeptBoard>> board_in(worker::Context& host, int issue);

/// Adopts the boards of new campaigns, and takes in a board's edits.
[[nodiscard]] worker::Outcome follow_boards(worker::Context& context, const webhooks::Event& event);

[[nodiscard]] worker::Outcome write_board(worker::Context& context, const storage::Job& job);

/// Answers a storage::RowRequest. Its key is the request's id, and its payload has the campaign, the reason
/// why there was no audit (a serialised message, or "-") and the paths, each on a line.
inline constexpr const char* kNewRowsJob = "new-rows";
[[nodiscard]] worker::Outcome write_new_rows(worker::Context& context, const storage::Job& job);

/// After a look at the default branch. Has the counts on the repository's boards rewritten if they may have
/// changed, and the requests answered that were waiting when the look began.
void follow_audit(storage::Transaction& transaction, const worker::Context& context,
                  const std::vector<storage::RowRequest>& requests, bool audited);

}  // namespace docent::campaign
