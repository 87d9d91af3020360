#include "service/operations/backup.hpp"

#include <doctest/doctest.h>

#include "checks/system/disk/files.hpp"
#include "storage/deliveries.hpp"
#include "tests/support/results.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::operations {
namespace {

namespace fs = std::filesystem;
using storage::Transaction;
using testing::failure_key;
using testing::must;

struct Backups : testing::ScratchDatabase {
    void add(const std::string& guid) const {
        database->write([&](Transaction& transaction) {
            storage::add_delivery(transaction, {.guid = guid, .body = std::string(9000, 'x')});
        });
    }
    [[nodiscard]] bool has(const std::string& guid) const {
        return database->read(
            [&](const Transaction& transaction) { return storage::has_delivery(transaction, guid); });
    }

    config::ServerSettings settings{.data_dir = folder.path()};
    testing::TempDir shelf;
};

TEST_CASE_FIXTURE(Backups, "a backup is private, and never replaces a file") {
    const fs::path file = must(back_up(settings, shelf.path()));
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(failure_key(back_up(settings, file)) == "backup.exists");
    CHECK(failure_key(back_up({.data_dir = shelf / "none"}, shelf / "other.db")) == "admin.no-database");
    CHECK(failure_key(back_up(settings, shelf / "none/other.db")) == "system.failed");
    CHECK(checks::disk::children(shelf.path()) == std::vector{file});
}

TEST_CASE_FIXTURE(Backups, "restoring after a crash does not replay the crashed database's log") {
    add("before");
    const fs::path backup = must(back_up(settings, shelf / "copy.db"));
    add("after");
    const testing::TempDir crashed;
    fs::copy(folder.path(), crashed.path());
    REQUIRE(fs::file_size(crashed / "docent.db-wal") > 0);

    const auto replaced = must(restore({.data_dir = crashed.path()}, backup));
    database = storage::Database::open(crashed / "docent.db", clock).value();
    CHECK(has("before"));
    CHECK(!has("after"));
    database = storage::Database::open(replaced.value(), clock).value();
    CHECK(has("after"));
}

TEST_CASE_FIXTURE(Backups, "a backup that is damaged, foreign or newer is refused, and changes nothing") {
    add("kept");
    const std::string whole = testing::read_file(must(back_up(settings, shelf / "newer.db")));
    storage::Database::open(shelf / "newer.db", clock).value()->write([](Transaction& transaction) {
        transaction.execute("PRAGMA user_version = 999");
    });
    testing::write_file(shelf / "cut.db", whole.substr(0, whole.size() / 2));
    testing::write_file(shelf / "text.db", "no database");
    testing::write_file(shelf / "empty.db", "");

    CHECK(failure_key(restore(settings, shelf / "newer.db")) == "admin.database-unusable");
    for (const char* name : {"cut.db", "text.db", "empty.db"})
        CHECK(failure_key(restore(settings, shelf / name)) == "backup.failed");
    reopen();
    CHECK(has("kept"));
}

}  // namespace
}  // namespace docent::operations
