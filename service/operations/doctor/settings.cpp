#include <filesystem>

#include <absl/strings/str_join.h>

#include "service/operations/doctor/diagnosis.hpp"

namespace docent::operations {

namespace {

namespace fs = std::filesystem;
using enum Health;

constexpr std::size_t kShortestGoodSecret = 16;

void examine_mode(const fs::path& file, Diagnoses& found) {
    std::error_code missing;
    const fs::perms mode = fs::status(file, missing).permissions();
    if (!missing && (mode & (fs::perms::others_read | fs::perms::others_write)) != fs::perms::none) {
        found.push_back({Warning, {"doctor.file-open", {{"file", file.string()}}}});
    }
}

}  // namespace

Diagnoses examine_settings(const config::Variables& environment) {
    const auto settings = config::load_server_settings(config::Credentials::Required, environment);
    if (!settings) return {{Broken, settings.error().message}};

    Diagnoses found{{Good, {"doctor.settings-complete"}}};
    examine_mode(config::settings_file(environment), found);
    for (const fs::path& file : settings->secret_files) examine_mode(file, found);
    for (const auto& [name, secret] : {std::pair("DOCENT_WEBHOOK_SECRET", settings->webhook_secret),
                                       std::pair("DOCENT_DASHBOARD_TOKEN", settings->dashboard_token)}) {
        if (!secret.empty() && secret.size() < kShortestGoodSecret) {
            found.push_back({Warning, {"doctor.secret-short", {{"name", name}}}});
        }
    }
    if (settings->allowed_owners.empty()) {
        found.push_back({Warning, {"doctor.anyone-allowed"}});
    } else {
        found.push_back(
            {Good, {"doctor.owners", {{"owners", absl::StrJoin(settings->allowed_owners, "\n")}}}});
    }
    return found;
}

}  // namespace docent::operations
