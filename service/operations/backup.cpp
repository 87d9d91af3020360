#include "service/operations/backup.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "checks/system/disk/files.hpp"
#include "service/operations/draft_file.hpp"
#include "service/worker/data_folder.hpp"
#include "storage/backup.hpp"
#include "storage/database.hpp"

namespace docent::operations {

namespace {

namespace fs = std::filesystem;
using checks::Result;
using Kind = checks::Failure::Kind;

std::string time_for_a_name() {
    return fmt::format("{:%Y%m%dT%H%M%S}Z", storage::SystemClock().now());
}

Result<void> copy_verified(const fs::path& from, const DraftFile& to) {
    if (!fs::is_regular_file(from))
        return checks::fail(Kind::User, "admin.no-database", {{"file", from.string()}});
    const auto copied =
        storage::copy_database(from, to.path()).and_then([&] { return storage::verify_database(to.path()); });
    if (copied) return {};
    return checks::fail(Kind::Ours, "backup.failed", {{"file", from.string()}, {"reason", copied.error()}});
}

/// The log goes with its database: left behind, it would be played into the restored one.
std::optional<fs::path> move_aside(const fs::path& database) {
    const bool existed = fs::exists(database);
    const std::string kept = fmt::format("{}.replaced-{}", database.string(), time_for_a_name());
    for (const char* suffix : {"", "-wal", "-shm"}) {
        if (fs::exists(database.string() + suffix)) fs::rename(database.string() + suffix, kept + suffix);
    }
    return existed ? std::optional<fs::path>(kept) : std::nullopt;
}

}  // namespace

Result<fs::path> back_up(const config::ServerSettings& settings, fs::path target) {
    return checks::disk::guarded([&]() -> Result<fs::path> {
        if (fs::is_directory(target) || !target.has_filename())
            target /= fmt::format("docent-{}.db", time_for_a_name());
        if (fs::exists(target)) return checks::fail(Kind::User, "backup.exists", {{"file", target.string()}});
        const DraftFile draft(target);
        return copy_verified(settings.database_file(), draft).transform([&] {
            draft.publish();
            return target;
        });
    });
}

Result<std::optional<fs::path>> restore(const config::ServerSettings& settings, const fs::path& backup) {
    return checks::disk::guarded([&]() -> Result<std::optional<fs::path>> {
        const auto lock = worker::lock_data_folder(settings.data_dir);
        if (!lock) return std::unexpected(lock.error());
        const DraftFile draft(settings.database_file());
        if (const auto copied = copy_verified(backup, draft); !copied) return std::unexpected(copied.error());
        const storage::SystemClock clock;
        if (const auto opened = storage::Database::open(draft.path(), clock); !opened) {
            return checks::fail(Kind::User, "admin.database-unusable",
                                {{"file", backup.string()}, {"reason", opened.error().detail}});
        }
        auto replaced = move_aside(settings.database_file());
        draft.publish();
        return replaced;
    });
}

}  // namespace docent::operations
