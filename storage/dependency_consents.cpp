#include "storage/dependency_consents.hpp"

#include "storage/campaign_records.hpp"

namespace docent::storage {

namespace {

/// GitHub gives a comment's time in whole seconds, by a clock of its own.
constexpr std::chrono::seconds kClockSlack{2};

void take_added_into_consent(Transaction& transaction, Thread pull) {
    transaction.execute(R"(
        UPDATE dependency_consents SET allowed = allowed || char(10) || added
        WHERE repository_id = ? AND number = ? AND allowed_head = head AND added <> ''
          AND instr(allowed || char(10), char(10) || added || char(10)) = 0)",
                        pull.repository_id, pull.number);
}

}  // namespace

DependencyConsent consent_for(Transaction& transaction, Thread pull, std::string_view head) {
    transaction.execute(R"(
        INSERT INTO dependency_consents (repository_id, number, head, seen_at) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET head = ?3, seen_at = ?4, added = NULL WHERE head <> ?3)",
                        pull.repository_id, pull.number, head, transaction.now());
    const auto row = transaction.row(
        "SELECT allowed_head, allowed FROM dependency_consents WHERE repository_id = ? AND number = ?",
        pull.repository_id, pull.number);
    // The list grows once the head is checked, which must not look like a new plan.
    if ((*row)[0].as<std::string>() == head) return {.whole_head = true};
    return {.requirements = lines_of((*row)[1].as<std::string>())};
}

void save_added_dependencies(Transaction& transaction, Thread pull, std::string_view head,
                             const std::vector<std::string>& added) {
    transaction.execute(
        "UPDATE dependency_consents SET added = ? WHERE repository_id = ? AND number = ? AND head = ?",
        as_lines(added), pull.repository_id, pull.number, head);
    take_added_into_consent(transaction, pull);
}

Consent consent_to_dependencies(Transaction& transaction, Thread pull, Time said_at) {
    const auto row = transaction.row(
        "SELECT added IS '', seen_at > ? FROM dependency_consents WHERE repository_id = ? AND number = ?",
        said_at + kClockSlack, pull.repository_id, pull.number);
    if (!row || (*row)[0].as<int>() != 0) return Consent::NothingAdded;
    if ((*row)[1].as<int>() != 0) return Consent::HeadIsNewer;
    transaction.execute(
        "UPDATE dependency_consents SET allowed_head = head WHERE repository_id = ? AND number = ?",
        pull.repository_id, pull.number);
    take_added_into_consent(transaction, pull);
    return Consent::Given;
}

}  // namespace docent::storage
