#include <fmt/format.h>
#include <unistd.h>

#include "checks/system/disk/files.hpp"
#include "service/operations/doctor/diagnosis.hpp"
#include "service/operations/pruning.hpp"
#include "storage/backup.hpp"
#include "storage/queue.hpp"

namespace docent::operations {

namespace {

namespace fs = std::filesystem;
using enum Health;

std::string gibibytes(std::uint64_t bytes) {
    return fmt::format("{:.1f} GiB", static_cast<double>(bytes) / (1U << 30U));
}

fs::path nearest_existing(fs::path path) {
    std::error_code unreadable;
    while (!fs::exists(path, unreadable)) path = path.parent_path();
    return path;
}

void examine_database(const fs::path& file, Diagnoses& found) {
    const auto say = [&](Health health, std::string key, std::string reason = {}) {
        found.push_back({health, {std::move(key), {{"file", file.string()}, {"reason", std::move(reason)}}}});
    };
    if (!fs::exists(file)) return say(Good, "doctor.database-new");
    if (const auto whole = storage::verify_database(file); !whole) {
        return say(Broken, "doctor.database-damaged", whole.error());
    }
    const storage::SystemClock clock;
    const auto database = storage::Database::open(file, clock);
    if (!database) return say(Broken, "admin.database-unusable", database.error().detail);
    say(Good, "doctor.database-good");
    const int failed = (*database)->read(
        [](const storage::Transaction& transaction) { return storage::count_jobs(transaction).failed; });
    if (failed > 0) found.push_back({Warning, {"doctor.failed-jobs", {{"count", std::to_string(failed)}}}});
}

Diagnosis examine_space(const config::ServerSettings& settings, const fs::path& folder) {
    const std::uint64_t available = fs::space(folder).available;
    const std::uint64_t used =
        checks::disk::space_used(settings.cache_dir()) + checks::disk::space_used(settings.mirrors_dir());
    const std::map<std::string, std::string> args{{"folder", folder.string()},
                                                  {"free", gibibytes(available)},
                                                  {"used", gibibytes(used)},
                                                  {"budget", gibibytes(settings.disk_budget)}};
    if (available < kDiskReserveBytes) return {Broken, {"doctor.disk-full", args}};
    if (available + used < settings.disk_budget + kDiskReserveBytes)
        return {Warning, {"doctor.disk-small", args}};
    return {Good, {"doctor.disk-good", args}};
}

}  // namespace

Diagnoses examine_storage(const config::ServerSettings& settings) {
    const fs::path folder = nearest_existing(settings.data_dir);
    if (!fs::is_directory(folder) || ::access(folder.c_str(), W_OK | X_OK) != 0) {
        return {{Broken, {"doctor.folder-closed", {{"folder", folder.string()}}}}};
    }
    Diagnoses found;
    examine_database(settings.database_file(), found);
    found.push_back(examine_space(settings, folder));
    return found;
}

}  // namespace docent::operations
