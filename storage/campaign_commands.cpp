#include "storage/campaign_commands.hpp"

#include "storage/campaign_records.hpp"

namespace docent::storage {

Time follow_thread(Transaction& transaction, Thread thread, Time since) {
    transaction.execute(R"(
        INSERT INTO followed_threads (repository_id, number, since) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET since = ?3 WHERE since > ?3)",
                        thread.repository_id, thread.number, since);
    return transaction
        .value<Time>("SELECT since FROM followed_threads WHERE repository_id = ? AND number = ?",
                     thread.repository_id, thread.number)
        .value_or(since);
}

std::map<Id, ObeyedComment> obeyed_comments(const Transaction& transaction, Thread thread) {
    std::map<Id, ObeyedComment> found;
    for (const auto& row :
         transaction.rows("SELECT comment_id, edited_at, commands, held FROM obeyed_comments "
                          "WHERE repository_id = ? AND thread = ?",
                          thread.repository_id, thread.number)) {
        found[row[0].as<Id>()] = {
            .edited_at = row[1], .commands = lines_of(row[2].as<std::string>()), .held = row[3]};
    }
    return found;
}

bool is_held(const Transaction& transaction, Thread thread, Id comment) {
    return transaction
        .row("SELECT 1 FROM obeyed_comments WHERE repository_id = ? AND comment_id = ? AND held",
             thread.repository_id, comment)
        .has_value();
}

void save_obeyed_comment(Transaction& transaction, Thread thread, Id comment, const ObeyedComment& obeyed) {
    transaction.execute(R"(
        INSERT OR REPLACE INTO obeyed_comments (repository_id, comment_id, thread, edited_at, commands, held)
        VALUES (?, ?, ?, ?, ?, ?))",
                        thread.repository_id, comment, thread.number, obeyed.edited_at,
                        as_lines(obeyed.commands), obeyed.held);
}

std::optional<std::vector<std::string>> obeyed_review_post(const Transaction& transaction, Id repository_id,
                                                           std::string_view post) {
    return transaction
        .value<std::string>("SELECT commands FROM obeyed_review_posts WHERE repository_id = ? AND post = ?",
                            repository_id, post)
        .transform(lines_of);
}

void save_obeyed_review_post(Transaction& transaction, Id repository_id, std::string_view post,
                             const std::vector<std::string>& commands) {
    transaction.execute(
        "INSERT OR REPLACE INTO obeyed_review_posts (repository_id, post, commands) VALUES (?, ?, ?)",
        repository_id, post, as_lines(commands));
}

int count_uses(const Transaction& transaction, const Usage& usage) {
    return transaction
        .value<int>(
            "SELECT count(*) FROM command_uses WHERE repository_id = ? AND person_id = ? AND kind = ? AND at "
            "> ?",
            usage.repository_id, usage.person_id, usage.kind, transaction.now() - usage.window)
        .value_or(0);
}

void record_use(Transaction& transaction, const Usage& usage) {
    transaction.execute(
        "DELETE FROM command_uses WHERE repository_id = ? AND person_id = ? AND kind = ? AND at <= ?",
        usage.repository_id, usage.person_id, usage.kind, transaction.now() - usage.window);
    transaction.execute("INSERT INTO command_uses (repository_id, person_id, kind, at) VALUES (?, ?, ?, ?)",
                        usage.repository_id, usage.person_id, usage.kind, transaction.now());
}

void ignore_rule(Transaction& transaction, Thread pull, std::string_view rule) {
    transaction.execute("INSERT OR IGNORE INTO ignored_rules (repository_id, number, rule) VALUES (?, ?, ?)",
                        pull.repository_id, pull.number, rule);
}

std::vector<std::string> ignored_rules(const Transaction& transaction, Thread pull) {
    return transaction.list(
        [](const Row& row) { return row[0].as<std::string>(); },
        "SELECT rule FROM ignored_rules WHERE repository_id = ? AND number = ? ORDER BY rule",
        pull.repository_id, pull.number);
}

void trust_pull(Transaction& transaction, Thread pull) {
    transaction.execute("INSERT OR IGNORE INTO trusted_pulls (repository_id, number) VALUES (?, ?)",
                        pull.repository_id, pull.number);
}

bool is_trusted(const Transaction& transaction, Thread pull) {
    return transaction
        .row("SELECT 1 FROM trusted_pulls WHERE repository_id = ? AND number = ?", pull.repository_id,
             pull.number)
        .has_value();
}

}  // namespace docent::storage
