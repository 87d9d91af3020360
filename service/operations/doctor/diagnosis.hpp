// What `docent doctor` finds. A diagnosis that is not good says how to mend its cause.
#pragma once

#include <vector>

#include "checks/model/message.hpp"
#include "service/config/server.hpp"

namespace docent::operations {

enum class Health {
    Good,
    Warning,  ///< docent works, though not as safely or as well as it could.
    Broken
};

struct Diagnosis {
    Health health = Health::Good;
    checks::Message message;
};

using Diagnoses = std::vector<Diagnosis>;

/// The credentials, who may read them, and who may install the App.
[[nodiscard]] Diagnoses examine_settings(const config::Variables& environment);
/// Asks GitHub about the key, the permissions and events, the installations and the latest deliveries.
[[nodiscard]] Diagnoses examine_app(const config::ServerSettings& settings);
/// Starts a sandbox, and has both checkers review a module with a known fault for each.
[[nodiscard]] Diagnoses examine_checkers(const config::ServerSettings& settings);
/// Valkey and the runners on it, if there is a queue.
[[nodiscard]] Diagnoses examine_queue(const config::ServerSettings& settings);
/// The data folder, the database, failed jobs and disk space.
[[nodiscard]] Diagnoses examine_storage(const config::ServerSettings& settings);

}  // namespace docent::operations
