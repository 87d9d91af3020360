#include "storage/findings.hpp"

#include <array>

#include <fmt/format.h>

namespace docent::storage {
namespace {

constexpr std::array<std::string_view, 3> kFindingStatusNames{"open", "fixed", "withdrawn"};

constexpr std::string_view kSelectFindings = R"(
    SELECT f.id, f.rule, severity = 'error', path, line, status, returned, status_head, seen_head, review, said,
           comment_id, layout, comment_digest, finding, login, reason, resolved
    FROM findings AS f
        LEFT JOIN dismissals AS d ON (d.repository_id, d.number, finding_id) = (f.repository_id, f.number, f.id)
        LEFT JOIN people ON people.id = person_id
    WHERE f.repository_id = ? AND f.number = ?)";

FindingRecord finding_from(const Row& row) {
    return {.id = row[0],
            .rule = row[1],
            .is_error = row[2],
            .path = row[3],
            .line = row[4],
            .status = named_in<FindingStatus>(kFindingStatusNames, row[5]),
            .returned = row[6],
            .status_head = row[7],
            .seen_head = row[8],
            .review = row[9],
            .said = row[10],
            .comment_id = row[11],
            .layout = row[12],
            .comment_digest = row[13],
            .finding = row[14],
            .dismissal = row[16].is_null() ? std::nullopt : std::optional(Dismissal{row[15], row[16]}),
            .resolved = row[17]};
}

}  // namespace

std::vector<FindingRecord> findings_of(const Transaction& transaction, Thread pull) {
    return transaction.list(finding_from,
                            fmt::format("{} ORDER BY path, line, f.rule, f.id", kSelectFindings),
                            pull.repository_id, pull.number);
}

std::optional<FindingRecord> find_finding(const Transaction& transaction, Thread pull, std::string_view id) {
    return transaction
        .row(fmt::format("{} AND f.id = ?", kSelectFindings), pull.repository_id, pull.number, id)
        .transform(finding_from);
}

void save_finding(Transaction& transaction, Thread pull, const FindingRecord& record) {
    transaction.execute(R"(
        INSERT INTO findings (repository_id, number, id, rule, severity, path, line, status, returned,
                              status_head, seen_head, review, said, comment_id, layout, comment_digest,
                              finding, found_at, changed_at)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?18)
        ON CONFLICT DO UPDATE SET
            severity = ?5, path = ?6, line = ?7, status = ?8, returned = ?9, status_head = ?10,
            seen_head = ?11, review = ?12, said = ?13, comment_id = ?14, layout = ?15, comment_digest = ?16,
            finding = ?17, changed_at = iif(status = ?8, changed_at, ?18))",
                        pull.repository_id, pull.number, record.id, record.rule,
                        record.is_error ? "error" : "note", record.path, record.line,
                        name_in(kFindingStatusNames, record.status), record.returned, record.status_head,
                        record.seen_head, record.review, record.said, record.comment_id, record.layout,
                        record.comment_digest, record.finding, transaction.now());
}

void save_dismissal(Transaction& transaction, Thread pull, const FindingRecord& record, const Person& person,
                    std::string_view reason) {
    save_person(transaction, person);
    transaction.execute(R"(
        INSERT OR IGNORE INTO dismissals (repository_id, number, finding_id, rule, person_id, reason, at)
        VALUES (?, ?, ?, ?, ?, ?, ?))",
                        pull.repository_id, pull.number, record.id, record.rule, person.id, reason,
                        transaction.now());
}

void set_resolved(Transaction& transaction, Thread pull, std::string_view finding_id, bool resolved) {
    transaction.execute("UPDATE findings SET resolved = ? WHERE repository_id = ? AND number = ? AND id = ?",
                        resolved, pull.repository_id, pull.number, finding_id);
}

}  // namespace docent::storage
