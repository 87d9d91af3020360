// Moves tasks as their pull requests move.
#pragma once

#include "service/worker/features.hpp"

namespace docent::campaign {

/// Links the pull request, labels it, and asks for its status comment.
[[nodiscard]] worker::Outcome follow_task_pull(worker::Context& context, const worker::PullUpdate& update);

/// The job kBoardPullsJob. A pull request that GitHub cannot find keeps the board's status.
[[nodiscard]] worker::Outcome look_up_board_pulls(worker::Context& context, const storage::Job& job);

/// The job kOpenPullsJob. It also reads again those that docent believes open and GitHub does not list.
[[nodiscard]] worker::Outcome link_open_pulls(worker::Context& context, const storage::Job& job);

}  // namespace docent::campaign
