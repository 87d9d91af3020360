// Where the App is installed. Everything is keyed by id, so a rename or transfer loses nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.hpp"

namespace docent::storage {

enum class InstallationState { Active, Suspended, Removed };

struct Repository {
    Id id = 0;
    Id installation_id = 0;
    std::string full_name;
    std::string default_branch;
    bool is_private = true;
    bool archived = false;
    bool active = true;  ///< False once it is deleted or removed, and while its installation is suspended.

    /// Whether its jobs can run. GitHub refuses every write to an archived repository.
    [[nodiscard]] bool workable() const { return active && !archived; }
};

/// Any state but Active also makes its repositories inactive. Removal is final.
void save_installation(Transaction& transaction, Id id, std::string_view account, InstallationState state);
[[nodiscard]] std::optional<InstallationState> installation_state(const Transaction& transaction, Id id);

/// Notes the name under which the operator lets the installation in. It outlasts a rename of the account.
void admit_installation(Transaction& transaction, Id id, std::string_view name);
/// Empty if there is none.
[[nodiscard]] std::string admitted_name(const Transaction& transaction, Id installation_id);
/// Whether another installation was let in under that name, and its account has given the name up.
[[nodiscard]] bool is_former_name_of_another(const Transaction& transaction, Id installation_id,
                                             std::string_view name);

/// Another repository that had this name becomes inactive. Parked jobs resume if it is workable.
void save_repository(Transaction& transaction, const Repository& repository);
void deactivate_repositories(Transaction& transaction, Id installation_id);
void mark_private(Transaction& transaction, Id repository_id);
[[nodiscard]] std::optional<Repository> find_repository(const Transaction& transaction, Id id);
/// Among the active ones. Case makes no difference.
[[nodiscard]] std::optional<Repository> find_repository_named(const Transaction& transaction,
                                                              std::string_view full_name);
[[nodiscard]] std::vector<Repository> active_repositories(const Transaction& transaction);

/// The text of the last docent.yml that had no mistake.
[[nodiscard]] std::string saved_config(const Transaction& transaction, Id repository_id);
void save_config(Transaction& transaction, Id repository_id, std::string_view text);

}  // namespace docent::storage
