#include "storage/pulls.hpp"

#include <array>

namespace docent::storage {
namespace {

constexpr std::array<std::string_view, 3> kPullStateNames{"open", "closed", "merged"};
constexpr std::array<std::string_view, 3> kReviewStateNames{"", "approved", "changes_requested"};

bool write_pull(Transaction& transaction, const Pull& pull, bool listed) {
    save_person(transaction, pull.author);
    return transaction.execute(R"(
        INSERT INTO pulls (repository_id, number, title, author_id, state, draft, head, created_at,
                           updated_at, closed_at, moved_at, only_listed)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?8, ?11)
        ON CONFLICT DO UPDATE SET title = ?3, author_id = ?4, state = ?5, draft = ?6, head = ?7,
                                  updated_at = ?9, closed_at = ?10, only_listed = only_listed AND ?11,
                                  moved_at = iif((state, draft, head) = (?5, ?6, ?7), moved_at, ?9)
        WHERE NOT ?11 OR ?9 > updated_at OR (?9 = updated_at AND (title, state, draft, head) != (?3, ?5, ?6, ?7)))",
                               pull.thread.repository_id, pull.thread.number, pull.title, pull.author.id,
                               name_in(kPullStateNames, pull.state), pull.draft, pull.head, pull.created_at,
                               pull.updated_at, pull.closed_at, listed) > 0;
}

}  // namespace

void save_pull(Transaction& transaction, const Pull& pull) {
    write_pull(transaction, pull, false);
}

bool save_listed_pull(Transaction& transaction, const Pull& pull) {
    return write_pull(transaction, pull, true);
}

bool is_followed(const Transaction& transaction, Thread pull) {
    return transaction
        .row(R"(SELECT 1 FROM pulls LEFT JOIN checks USING (repository_id, number)
                WHERE repository_id = ? AND number = ? AND (NOT only_listed OR serial IS NOT NULL))",
             pull.repository_id, pull.number)
        .has_value();
}

void save_verdict(Transaction& transaction, Thread pull, const Decision& decision) {
    transaction.execute(
        "UPDATE pulls SET verdict = ?, verdict_head = ?, verdict_at = ? WHERE repository_id = ? AND number = "
        "?",
        name_in(kReviewStateNames, decision.verdict), decision.head, decision.at, pull.repository_id,
        pull.number);
}

bool has_verdict(const Transaction& transaction, Thread pull) {
    return transaction
        .row("SELECT 1 FROM pulls WHERE repository_id = ? AND number = ? AND verdict != ''",
             pull.repository_id, pull.number)
        .has_value();
}

std::optional<Pull> find_pull(const Transaction& transaction, Thread thread) {
    return transaction
        .row(R"(SELECT title, author_id, login, state, draft, head, created_at, updated_at, closed_at
                FROM pulls JOIN people ON people.id = author_id WHERE repository_id = ? AND number = ?)",
             thread.repository_id, thread.number)
        .transform([&](const Row& row) {
            return Pull{.thread = thread,
                        .title = row[0],
                        .author = {.id = row[1], .login = row[2]},
                        .state = named_in<PullState>(kPullStateNames, row[3]),
                        .draft = row[4],
                        .head = row[5],
                        .created_at = row[6],
                        .updated_at = row[7],
                        .closed_at = row[8].maybe<Time>()};
        });
}

std::vector<int> open_pulls_at(const Transaction& transaction, Id repository_id, std::string_view head) {
    return transaction.list(
        [](const Row& row) { return row[0].as<int>(); },
        "SELECT number FROM pulls WHERE repository_id = ? AND head = ? AND state = 'open'", repository_id,
        head);
}

void request_pull_lists(Transaction& transaction, Id repository_id, Repeat repeat) {
    for (const char* state : {"open", "closed"}) {
        enqueue(transaction, {.queue = Queue::Event,
                              .kind = kPullListJob,
                              .thread = {.repository_id = repository_id},
                              .key = state,
                              .repeat = repeat,
                              .priority = Priority::Background});
    }
}

}  // namespace docent::storage
