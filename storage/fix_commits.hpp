// The commits that docent made on pull requests' branches.
#pragma once

#include <string_view>

#include "storage/queue.hpp"

namespace docent::storage {

/// False if it was known already.
bool save_fix_commit(Transaction& transaction, Thread pull, std::string_view commit, std::string_view parent);

/// Whether `head` is `earlier`, with nothing on top but docent's own commits.
[[nodiscard]] bool only_fixed_since(const Transaction& transaction, Thread pull, std::string_view earlier,
                                    std::string_view head);

}  // namespace docent::storage
