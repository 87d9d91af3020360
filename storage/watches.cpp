#include "storage/watches.hpp"

#include <map>

#include <fmt/format.h>

#include "storage/campaign_records.hpp"

namespace docent::storage {
namespace {

void forget_paths(Transaction& transaction, Id repository_id,
                  const std::optional<std::set<std::string>>& paths) {
    for (const char* table : {"watched_files", "watched_failures", "watched_gaps"}) {
        const std::string statement = fmt::format("DELETE FROM {} WHERE repository_id = ?", table);
        if (!paths) {
            transaction.execute(statement, repository_id);
            continue;
        }
        for (const std::string& path : *paths)
            transaction.execute(statement + " AND path = ?", repository_id, path);
    }
}

}  // namespace

void request_look(Transaction& transaction, Id repository_id, Time due) {
    transaction.execute(
        "INSERT INTO watches (repository_id, due_at) VALUES (?1, ?2) "
        "ON CONFLICT DO UPDATE SET due_at = min(due_at, ?2)",
        repository_id, due);
}

void postpone_look(Transaction& transaction, Id repository_id, Time due) {
    transaction.execute("UPDATE watches SET due_at = ? WHERE repository_id = ?", due, repository_id);
}

std::vector<Id> unwatched_repositories(const Transaction& transaction) {
    return transaction.list([](const Row& row) { return row[0].as<Id>(); },
                            "SELECT id FROM repositories WHERE active AND NOT archived "
                            "AND id NOT IN (SELECT repository_id FROM watches)");
}

std::optional<Id> next_look(const Transaction& transaction, bool requested_only) {
    return transaction.value<Id>(R"(
        SELECT id, id IN (SELECT repository_id FROM row_requests) AS requested
        FROM watches JOIN repositories ON id = repository_id
        WHERE due_at <= ? AND active AND NOT archived AND (requested OR NOT ?)
        ORDER BY requested DESC, due_at LIMIT 1)",
                                 transaction.now(), requested_only);
}

Watch find_watch(const Transaction& transaction, Id repository_id) {
    const auto row = transaction.row(
        "SELECT head, inputs, checked_at, whole_at, trouble FROM watches WHERE repository_id = ?",
        repository_id);
    return row ? Watch{(*row)[0], (*row)[1], (*row)[2], (*row)[3], (*row)[4]} : Watch{};
}

void save_audit(Transaction& transaction, Id repository_id, const BranchAudit& audit) {
    const WatchedFailure fresh{.since = audit.head,
                               .since_at = transaction.now(),
                               .preceding = find_watch(transaction, repository_id).head};
    std::map<std::string, WatchedFailure> earlier;
    for (const WatchedFailure& failure : watched_failures(transaction, repository_id))
        earlier.emplace(failure.id, failure);
    forget_paths(transaction, repository_id, audit.paths);
    for (const WatchedFile& file : audit.files) {
        transaction.execute("INSERT OR REPLACE INTO watched_files VALUES (?, ?, ?, ?, ?, ?)", repository_id,
                            file.path, file.in_library, file.unannotated, file.unconverted,
                            file.without_example);
    }
    for (const WatchedFailure& failure : audit.failures) {
        const WatchedFailure& first = earlier.try_emplace(failure.id, fresh).first->second;
        transaction.execute("INSERT OR REPLACE INTO watched_failures VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                            repository_id, failure.id, failure.path, failure.symbol, failure.finding,
                            first.since, first.since_at, first.preceding);
    }
    transaction.execute("DELETE FROM watched_gaps WHERE repository_id = ? AND path = ''", repository_id);
    for (const auto& [path, reason] : audit.gaps)
        transaction.execute("INSERT OR IGNORE INTO watched_gaps VALUES (?, ?, ?)", repository_id, path,
                            reason);
    transaction.execute(R"(
        UPDATE watches SET head = ?2, inputs = ?3, checked_at = ?4, whole_at = iif(?5, whole_at, ?4), trouble = ''
        WHERE repository_id = ?1)",
                        repository_id, audit.head, audit.inputs, transaction.now(), audit.paths.has_value());
}

void save_watch_trouble(Transaction& transaction, Id repository_id, std::string_view trouble) {
    transaction.execute("UPDATE watches SET trouble = ? WHERE repository_id = ?", trouble, repository_id);
}

std::vector<WatchedFile> watched_files(const Transaction& transaction, Id repository_id) {
    return transaction.list(
        [](const Row& row) {
            return WatchedFile{row[0], row[1], row[2], row[3], row[4], row[5].maybe<int>()};
        },
        R"(
        SELECT path, in_library, unannotated, unconverted, without_example, (
            SELECT nullif(count(DISTINCT symbol), (
                SELECT 0 FROM watched_gaps WHERE (repository_id, path) = (file.repository_id, file.path)))
            FROM watched_failures WHERE (repository_id, path) = (file.repository_id, file.path))
        FROM watched_files AS file WHERE repository_id = ? ORDER BY path)",
        repository_id);
}

std::vector<WatchedFailure> watched_failures(const Transaction& transaction, Id repository_id) {
    return transaction.list(
        [](const Row& row) { return WatchedFailure{row[0], row[1], row[2], row[3], row[4], row[5], row[6]}; },
        "SELECT id, path, symbol, finding, since, since_at, earlier_head FROM watched_failures "
        "WHERE repository_id = ? ORDER BY since_at DESC, path, symbol, id",
        repository_id);
}

std::vector<WatchedGap> watched_gaps(const Transaction& transaction, Id repository_id) {
    return transaction.list(
        [](const Row& row) { return WatchedGap{row[0], row[1]}; },
        "SELECT path, reason FROM watched_gaps WHERE repository_id = ? ORDER BY path, reason", repository_id);
}

void request_rows(Transaction& transaction, Id repository_id, const RowRequest& request) {
    transaction.execute("INSERT INTO row_requests (repository_id, campaign, paths) VALUES (?, ?, ?)",
                        repository_id, request.campaign, as_lines(request.paths));
    request_look(transaction, repository_id, transaction.now());
}

std::vector<RowRequest> row_requests(const Transaction& transaction, Id repository_id) {
    return transaction.list(
        [](const Row& row) { return RowRequest{row[0], row[1], lines_of(row[2].as<std::string>())}; },
        "SELECT id, campaign, paths FROM row_requests WHERE repository_id = ? ORDER BY id", repository_id);
}

void end_row_request(Transaction& transaction, Id id) {
    transaction.execute("DELETE FROM row_requests WHERE id = ?", id);
}

}  // namespace docent::storage
