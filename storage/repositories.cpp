#include "storage/repositories.hpp"

#include <array>

#include <fmt/format.h>

namespace docent::storage {
namespace {

/// In the order of InstallationState.
constexpr std::array<std::string_view, 3> kStateNames{"active", "suspended", "removed"};

std::string select_where(std::string_view condition) {
    return fmt::format(
        "SELECT id, installation_id, full_name, default_branch, private, archived, active "
        "FROM repositories WHERE {} ORDER BY full_name",
        condition);
}

Repository repository_from(const Row& row) {
    return {.id = row[0],
            .installation_id = row[1],
            .full_name = row[2],
            .default_branch = row[3],
            .is_private = row[4],
            .archived = row[5],
            .active = row[6]};
}

}  // namespace

void save_installation(Transaction& transaction, Id id, std::string_view account, InstallationState state) {
    transaction.execute(R"(
        INSERT INTO installations (id, account, state) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET account = ?2, state = ?3 WHERE state != 'removed')",
                        id, account, name_in(kStateNames, state));
    if (state != InstallationState::Active) {
        deactivate_repositories(transaction, id);
    }
}

std::optional<InstallationState> installation_state(const Transaction& transaction, Id id) {
    return transaction.row("SELECT state FROM installations WHERE id = ?", id).transform([](const Row& row) {
        return named_in<InstallationState>(kStateNames, row[0]);
    });
}

void admit_installation(Transaction& transaction, Id id, std::string_view name) {
    transaction.execute("UPDATE installations SET admitted_as = ? WHERE id = ?", name, id);
}

std::string admitted_name(const Transaction& transaction, Id installation_id) {
    return transaction
        .value<std::string>("SELECT admitted_as FROM installations WHERE id = ?", installation_id)
        .value_or("");
}

bool is_former_name_of_another(const Transaction& transaction, Id installation_id, std::string_view name) {
    return transaction
        .row(
            "SELECT 1 FROM installations WHERE id != ? AND admitted_as = ? AND admitted_as != account AND "
            "state != 'removed'",
            installation_id, name)
        .has_value();
}

void save_repository(Transaction& transaction, const Repository& repository) {
    transaction.execute(R"(
        INSERT INTO repositories (id, installation_id, full_name, default_branch, private, archived, active)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
        ON CONFLICT DO UPDATE SET installation_id = ?2, full_name = ?3, default_branch = ?4, private = ?5,
                                  archived = ?6, active = ?7)",
                        repository.id, repository.installation_id, repository.full_name,
                        repository.default_branch, repository.is_private, repository.archived,
                        repository.active);
    if (repository.active) {
        transaction.execute("UPDATE repositories SET active = 0 WHERE full_name = ? AND id != ?",
                            repository.full_name, repository.id);
    }
    if (repository.workable()) {
        transaction.execute(R"(
            UPDATE jobs SET state = 'pending', installation_id = ? WHERE state = 'parked' AND repository_id = ?)",
                            repository.installation_id, repository.id);
    }
}

void deactivate_repositories(Transaction& transaction, Id installation_id) {
    transaction.execute("UPDATE repositories SET active = 0 WHERE installation_id = ?", installation_id);
}

void mark_private(Transaction& transaction, Id repository_id) {
    transaction.execute("UPDATE repositories SET private = 1 WHERE id = ?", repository_id);
}

std::optional<Repository> find_repository(const Transaction& transaction, Id id) {
    return transaction.row(select_where("id = ?"), id).transform(repository_from);
}

std::optional<Repository> find_repository_named(const Transaction& transaction, std::string_view full_name) {
    return transaction.row(select_where("active AND full_name = ?"), full_name).transform(repository_from);
}

std::vector<Repository> active_repositories(const Transaction& transaction) {
    return transaction.list(repository_from, select_where("active"));
}

std::string saved_config(const Transaction& transaction, Id repository_id) {
    return transaction.value<std::string>("SELECT config FROM repositories WHERE id = ?", repository_id)
        .value_or("");
}

void save_config(Transaction& transaction, Id repository_id, std::string_view text) {
    transaction.execute("UPDATE repositories SET config = ? WHERE id = ?", text, repository_id);
}

}  // namespace docent::storage
