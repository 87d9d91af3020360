// The operator's settings: DOCENT_* variables, over the file that `docent setup` writes.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "service/config/variables.hpp"

namespace docent::config {

enum class LogFormat { Text, Json };

/// The Valkey through which checks go to runners.
struct QueueAddress {
    std::string host;  ///< An IPv6 address comes without brackets.
    int port = 6379;
    std::string user;
    std::string password;
    int database = 0;
    bool encrypted = false;
    bool loopback = false;
    std::filesystem::path ca_file;  ///< Empty for the system's authorities.
};

struct ServerSettings {
    std::int64_t app_id = 0;
    std::string private_key;  ///< PEM text.
    std::string webhook_secret;
    std::string dashboard_token;                      ///< Empty: private repositories appear nowhere.
    std::vector<std::filesystem::path> secret_files;  ///< Those that any secret came from.

    std::string host = "127.0.0.1";  ///< An IPv6 address comes without brackets.
    int port = 3000;
    std::string public_url;  ///< Where people reach the dashboard; empty if unknown. No URL ends in "/".
    std::string github_url = "https://github.com";
    std::string github_api_url = "https://api.github.com";
    std::vector<std::string> allowed_owners;  ///< Lower case. Empty allows all.
    std::vector<std::string> capabilities;    ///< Upper case.
    std::string packages;                     ///< As in checks::Host. Empty: no automatic environments.
    std::vector<std::string> packages_allow;  ///< The repositories that may use a private source.

    std::filesystem::path data_dir;  ///< Absolute. It may not exist yet.
    LogFormat log_format = LogFormat::Text;
    std::string log_level = "info";  ///< debug, info, warning or error.
    int check_workers = 2;
    std::optional<QueueAddress> queue;
    std::chrono::milliseconds queue_lease{15'000};   ///< A runner that is silent for so long counts as dead.
    std::chrono::milliseconds write_interval{1000};  ///< Between two writes of one installation.
    int writes_per_hour = 500;                       ///< Of one installation. 0 for no limit.
    std::chrono::milliseconds retry_delay{2000};     ///< Before a job's first retry. Later ones wait longer.
    /// How long GitHub may take to finish a write that it did not answer clearly.
    std::chrono::milliseconds late_write{30'000};
    std::chrono::seconds catch_up_interval{600};
    std::chrono::seconds watch_interval{900};   ///< Between two looks at a default branch. 0 for none.
    std::uintmax_t disk_budget = 20ULL << 30U;  ///< Bytes, for mirrors and caches together.
    int keep_days = 7;                          ///< For deliveries and writes that are done.

    [[nodiscard]] bool allows_owner(std::string_view login) const;

    [[nodiscard]] std::filesystem::path database_file() const { return data_dir / "docent.db"; }
    /// Holds one entry for each repository. It can be fetched again, so it may be pruned.
    [[nodiscard]] std::filesystem::path mirrors_dir() const { return data_dir / "mirrors"; }
    [[nodiscard]] std::filesystem::path cache_dir() const { return data_dir / "cache"; }
    [[nodiscard]] std::filesystem::path environments_dir() const { return data_dir / "environments"; }
};

enum class Credentials {
    Required,  ///< The App's id, key and webhook secret must all be there.
    Optional   ///< For commands that only need the data folder.
};

/// A variable that is set wins over the settings file; an empty one counts as unset. A mistake is a `User`
/// failure that names the variable, and never holds a secret.
[[nodiscard]] checks::Result<ServerSettings> load_server_settings(
    Credentials credentials = Credentials::Required, const Variables& environment = process_variables());

}  // namespace docent::config
