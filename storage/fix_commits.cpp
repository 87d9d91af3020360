#include "storage/fix_commits.hpp"

namespace docent::storage {

bool save_fix_commit(Transaction& transaction, Thread pull, std::string_view commit,
                     std::string_view parent) {
    return transaction.execute(
               "INSERT OR IGNORE INTO fix_commits (repository_id, number, id, parent) VALUES (?, ?, ?, ?)",
               pull.repository_id, pull.number, commit, parent) > 0;
}

bool only_fixed_since(const Transaction& transaction, Thread pull, std::string_view earlier,
                      std::string_view head) {
    return transaction
        .value<int>(R"(
            WITH RECURSIVE line (id) AS (
                SELECT ?4 UNION
                SELECT parent FROM fix_commits JOIN line USING (id) WHERE repository_id = ?1 AND number = ?2)
            SELECT 1 FROM line WHERE id = ?3)",
                    pull.repository_id, pull.number, earlier, head)
        .has_value();
}

}  // namespace docent::storage
