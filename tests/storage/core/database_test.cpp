#include "storage/database.hpp"

#include <doctest/doctest.h>

#include "storage/people.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::storage {
namespace {

using testing::ScratchDatabase;

bool knows(Database& database, Id id) {
    return database.read(
        [&](const Transaction& transaction) { return find_person(transaction, id).has_value(); });
}

TEST_CASE_FIXTURE(ScratchDatabase, "commits go to a write-ahead log and are synced in full") {
    database->write([](Transaction& transaction) {
        CHECK(transaction.value<std::string>("PRAGMA journal_mode") == "wal");
        CHECK(transaction.value<int>("PRAGMA synchronous") == 2);
    });
}

TEST_CASE_FIXTURE(ScratchDatabase, "only its owner can read the file") {
    using std::filesystem::perms;
    CHECK(std::filesystem::status(database->file()).permissions() ==
          (perms::owner_read | perms::owner_write));
}

TEST_CASE_FIXTURE(ScratchDatabase, "a transaction that throws changes nothing, and the next one works") {
    CHECK_THROWS_AS(database->write([](Transaction& transaction) {
        save_person(transaction, {.id = 1, .login = "first"});
        transaction.execute("INSERT INTO no_such_table VALUES (1)");
    }),
                    Error);
    database->write([](Transaction& transaction) { save_person(transaction, {.id = 2, .login = "second"}); });
    reopen();
    CHECK_FALSE(knows(*database, 1));
    CHECK(knows(*database, 2));
}

TEST_CASE_FIXTURE(ScratchDatabase, "a reader neither waits for a writer nor sees its unfinished work") {
    database->write([&](Transaction& transaction) {
        save_person(transaction, {.id = 1, .login = "first"});
        CHECK_FALSE(knows(*database, 1));
    });
    CHECK(knows(*database, 1));
}

TEST_CASE_FIXTURE(ScratchDatabase, "values come back as they went in") {
    const std::string text("'); DROP TABLE people; --\0\xff 中文", 33);
    const Row row = database->read([&](const Transaction& transaction) {
        return *transaction.row("SELECT ?, ?, ?, ?, ?", text, Id{5'000'000'000}, clock.now(),
                                std::optional<int>(), "");
    });
    CHECK(row[0].as<std::string>() == text);
    CHECK(row[1].as<Id>() == 5'000'000'000);
    CHECK(row[2].as<Time>() == clock.now());
    CHECK(row[3].is_null());
    CHECK_FALSE(row[4].is_null());
}

TEST_CASE_FIXTURE(ScratchDatabase, "the listener hears only of commits that changed something") {
    int heard = 0;
    database->on_commit([&] { ++heard; });
    database->write([](Transaction& transaction) { transaction.execute("DELETE FROM people"); });
    CHECK(heard == 0);
    database->write([](Transaction& transaction) { save_person(transaction, {.id = 1, .login = "first"}); });
    CHECK(heard == 1);
}

TEST_CASE_FIXTURE(ScratchDatabase, "a database from a newer version is refused and left alone") {
    database->write([](Transaction& transaction) { transaction.execute("PRAGMA user_version = 999"); });
    database.reset();
    const std::string before = testing::read_file(folder / "docent.db");
    const auto opened = Database::open(folder / "docent.db", clock);
    REQUIRE_FALSE(opened);
    CHECK(opened.error().kind == OpenFailure::Kind::Newer);
    CHECK(opened.error().detail.contains("999"));
    CHECK(testing::read_file(folder / "docent.db") == before);
}

TEST_CASE_FIXTURE(ScratchDatabase, "a file that is no database is refused with the reason") {
    testing::write_file(folder / "notes.txt", std::string(4096, 'x'));
    const auto opened = Database::open(folder / "notes.txt", clock);
    REQUIRE_FALSE(opened);
    CHECK(opened.error().detail.contains("not a database"));
}

TEST_CASE_FIXTURE(ScratchDatabase, "a login that changed hands names who had it last") {
    database->write([](Transaction& transaction) { save_person(transaction, {.id = 2, .login = "ada"}); });
    clock.advance(std::chrono::days(1));
    database->write([](Transaction& transaction) {
        save_person(transaction, {.id = 1, .login = "Ada"});
        CHECK(find_person_named(transaction, "ADA")->id == 1);
    });
}

}  // namespace
}  // namespace docent::storage
