#include "storage/backup.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

namespace docent::storage {

namespace {

constexpr int kCopyPatienceMs = 5000;

}  // namespace

std::expected<void, std::string> copy_database(const std::filesystem::path& from,
                                               const std::filesystem::path& to) {
    try {
        const SQLite::Database source(from.string(), SQLite::OPEN_READONLY, kCopyPatienceMs);
        SQLite::Statement copy(source, "VACUUM INTO ?");
        copy.bind(1, std::filesystem::absolute(to).string());
        copy.exec();
        return {};
    } catch (const SQLite::Exception& error) {
        return std::unexpected(error.what());
    }
}

std::expected<void, std::string> verify_database(const std::filesystem::path& file) {
    try {
        SQLite::Database database(file.string(), SQLite::OPEN_READONLY, kCopyPatienceMs);
        const std::string verdict = database.execAndGet("PRAGMA integrity_check(1)").getString();
        if (verdict != "ok") return std::unexpected(verdict);
        if (!database.tableExists("deliveries")) return std::unexpected("no such table: deliveries");
        return {};
    } catch (const SQLite::Exception& error) {
        return std::unexpected(error.what());
    }
}

}  // namespace docent::storage
