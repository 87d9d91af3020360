// After a restore, docent meets commands again that it obeyed since the backup.
#pragma once

#include "service/commands/obey.hpp"
#include "service/worker/context.hpp"

namespace docent::commands {

/// Whether docent's reaction shows that it obeyed this version of the comment, of which it has no record.
/// `edited` says that it knows of an earlier version.
[[nodiscard]] github::Result<bool> was_answered(worker::Context& context, const webhooks::Comment& comment,
                                                bool edited);
[[nodiscard]] github::Result<bool> was_answered(worker::Context& context, int number, const ReviewPost& post,
                                                bool edited);

/// Whether the issue is a board whose text docent cannot take as its record, since an outsider can edit it.
[[nodiscard]] github::Result<bool> is_outsiders_board(worker::Context& context, const webhooks::Issue& issue);

}  // namespace docent::commands
