#include "storage/campaign_bodies.hpp"

#include <array>

namespace docent::storage {
namespace {

constexpr std::array<std::string_view, 5> kOrigins{"maintainer", "outsider", "sending", "docent",
                                                   "recovered"};
/// Enough for the writes that can happen while the delivery of one edit is late.
constexpr int kKeptBodies = 20;

IssueBody body_from(const Row& row) {
    return {.origin = named_in<IssueBody::Origin>(kOrigins, row[0]), .updated_at = row[1], .text = row[2]};
}

}  // namespace

std::vector<IssueBody> bodies_of(const Transaction& transaction, Thread issue) {
    return transaction.list(
        body_from,
        "SELECT origin, updated_at, body FROM issue_bodies WHERE repository_id = ? AND issue = ? ORDER BY id",
        issue.repository_id, issue.number);
}

void add_body(Transaction& transaction, Thread issue, const IssueBody& body) {
    transaction.execute(R"(
        DELETE FROM issue_bodies WHERE repository_id = ?1 AND issue = ?2 AND (origin = 'sending' OR id NOT IN (
            SELECT id FROM issue_bodies WHERE repository_id = ?1 AND issue = ?2 ORDER BY id DESC LIMIT ?3)))",
                        issue.repository_id, issue.number, kKeptBodies);
    transaction.execute(
        "INSERT INTO issue_bodies (repository_id, issue, origin, updated_at, body) VALUES (?, ?, ?, ?, ?)",
        issue.repository_id, issue.number, name_in(kOrigins, body.origin), body.updated_at, body.text);
}

}  // namespace docent::storage
