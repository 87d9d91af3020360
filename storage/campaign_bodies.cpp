#include "storage/campaign_bodies.hpp"

#include <array>

namespace docent::storage {
namespace {

constexpr std::array<std::string_view, 5> kOrigins{"maintainer", "outsider", "sending", "docent",
                                                   "recovered"};
/// Enough for the writes that can happen while the delivery of one edit is late.
constexpr int kKeptBodies = 20;
constexpr int kKeptEdits = 5;

IssueBody body_from(const Row& row) {
    return {.origin = named_in<IssueBody::Origin>(kOrigins, row[0]),
            .updated_at = row[1],
            .text = row[2],
            .base = row[3]};
}

void insert_body(Transaction& transaction, Thread issue, std::string_view origin, const IssueBody& body) {
    transaction.execute(R"(
        WITH own AS (SELECT id, origin FROM issue_bodies WHERE repository_id = ?1 AND issue = ?2)
        DELETE FROM issue_bodies WHERE repository_id = ?1 AND issue = ?2
            AND id NOT IN (SELECT id FROM own WHERE origin != 'unplaced' ORDER BY id DESC LIMIT ?3)
            AND id NOT IN (SELECT id FROM own WHERE origin = 'maintainer' ORDER BY id DESC LIMIT ?4)
            AND id NOT IN (SELECT id FROM own WHERE origin = 'unplaced' ORDER BY id DESC LIMIT ?4))",
                        issue.repository_id, issue.number, kKeptBodies, kKeptEdits);
    transaction.execute(
        "INSERT INTO issue_bodies (repository_id, issue, origin, updated_at, body, base) VALUES (?, ?, ?, ?, "
        "?, ?)",
        issue.repository_id, issue.number, origin, body.updated_at, body.text, body.base);
}

}  // namespace

std::vector<IssueBody> bodies_of(const Transaction& transaction, Thread issue) {
    return transaction.list(body_from, R"(
        SELECT origin, updated_at, body, base FROM issue_bodies
        WHERE repository_id = ? AND issue = ? AND origin != 'unplaced' ORDER BY id)",
                            issue.repository_id, issue.number);
}

void add_body(Transaction& transaction, Thread issue, const IssueBody& body) {
    transaction.execute(
        "DELETE FROM issue_bodies WHERE repository_id = ? AND issue = ? AND origin = 'sending'",
        issue.repository_id, issue.number);
    insert_body(transaction, issue, name_in(kOrigins, body.origin), body);
}

void save_unplaced_edit(Transaction& transaction, Thread issue, std::string_view before,
                        std::string_view after) {
    insert_body(transaction, issue, "unplaced", {.text = std::string(after), .base = std::string(before)});
}

std::optional<std::string> unplaced_edit_of(const Transaction& transaction, Thread issue,
                                            std::string_view before) {
    const auto found = transaction.list([](const Row& row) -> std::string { return row[0]; }, R"(
        SELECT body FROM issue_bodies WHERE repository_id = ? AND issue = ? AND origin = 'unplaced' AND base = ?
        ORDER BY id)",
                                        issue.repository_id, issue.number, before);
    return found.empty() ? std::nullopt : std::optional(found.back());
}

}  // namespace docent::storage
