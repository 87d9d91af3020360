#include "service/operations/setup/credentials.hpp"

#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "checks/system/disk/files.hpp"
#include "service/operations/draft_file.hpp"

namespace docent::operations {

namespace {

namespace fs = std::filesystem;
namespace disk = checks::disk;
using checks::Result;

constexpr auto kUser = checks::Failure::Kind::User;

void write_private_file(const fs::path& file, std::string_view text) {
    const DraftFile draft(file);
    draft.write(text);
    draft.publish();
}

}  // namespace

Result<disk::Descriptor> reserve_settings_file(const fs::path& file, const config::ServerSettings& settings) {
    if (settings.app_id != 0 || !settings.private_key.empty() || !settings.webhook_secret.empty()) {
        return checks::fail(kUser, "setup.already-done", {{"file", file.string()}});
    }
    return disk::guarded([&]() -> Result<disk::Descriptor> {
        if (!fs::exists(file.parent_path())) disk::make_private_folder(file.parent_path());
        auto lock = disk::try_lock(file.string() + ".lock", disk::Lock::Exclusive);
        if (!lock) return checks::fail(kUser, "setup.under-way", {{"file", file.string()}});
        DraftFile(file).write("# Can this folder be written?\n");
        return std::move(*lock);
    });
}

Result<void> store_credentials(const fs::path& file, const github::NewApp& app,
                               const config::ServerSettings& settings,
                               const std::vector<std::string>& guests) {
    std::set<std::string> owners(settings.allowed_owners.begin(), settings.allowed_owners.end());
    for (const std::string& guest : guests) owners.insert(absl::AsciiStrToLower(guest));
    owners.insert(absl::AsciiStrToLower(app.owner));
    const fs::path key_file = file.parent_path() / fmt::format("app-{}.pem", app.id);

    std::string text =
        disk::read_file(file).transform([](const std::string& old) { return old + "\n"; }).value_or("");
    text += fmt::format("# Written by `docent setup` for the App {}. Keep this file secret.\n", app.slug);
    const auto add = [&](std::string_view name, const auto& value) {
        text += fmt::format("{}={}\n", name, value);
    };
    add("DOCENT_APP_ID", app.id);
    add("DOCENT_PRIVATE_KEY_FILE", key_file.filename().string());
    add("DOCENT_WEBHOOK_SECRET", app.webhook_secret);
    add("DOCENT_ALLOWED_OWNERS", absl::StrJoin(owners, ","));
    add("DOCENT_PUBLIC_URL", settings.public_url);
    add("DOCENT_GITHUB_URL", settings.github_url);
    add("DOCENT_GITHUB_API_URL", settings.github_api_url);
    if (!settings.packages.empty()) add("DOCENT_PACKAGES", settings.packages);
    return disk::guarded([&]() -> Result<void> {
        write_private_file(key_file, app.private_key);
        write_private_file(file, text);
        return {};
    });
}

}  // namespace docent::operations
