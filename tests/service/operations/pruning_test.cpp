#include "service/operations/pruning.hpp"

#include <doctest/doctest.h>

#include "storage/deliveries.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::operations {
namespace {

namespace fs = std::filesystem;
using std::chrono::days;
using storage::Transaction;

TEST_CASE_FIXTURE(testing::ScratchDatabase,
                  "old deliveries are forgotten, but never one that is still to be handled") {
    database->write([](Transaction& transaction) {
        for (const char* guid : {"handled", "unread", "queued"})
            storage::add_delivery(transaction, {.guid = guid});
        storage::drop_delivery(transaction, "handled");
        storage::queue_delivery(transaction, "queued", 1, {1, 1});
    });
    const auto kept_after = [&](days time, const char* guid) {
        clock.advance(time);
        prune({.data_dir = folder.path(), .keep_days = 7}, *database);
        return database->read(
            [&](const Transaction& transaction) { return storage::has_delivery(transaction, guid); });
    };
    CHECK(kept_after(days(6), "handled"));
    CHECK(!kept_after(days(2), "handled"));
    CHECK(kept_after(days(0), "unread"));
    CHECK(kept_after(days(0), "queued"));
}

TEST_CASE_FIXTURE(testing::ScratchDatabase,
                  "the mirror that was used longest ago gives way to the disk budget") {
    const config::ServerSettings settings{.data_dir = folder.path(), .disk_budget = 1500U << 10U};
    for (const auto& [name, age] : {std::pair("old", days(9)), std::pair("new", days(1))}) {
        testing::write_file(settings.mirrors_dir() / name / "pack", std::string(1U << 20U, 'x'));
        fs::last_write_time(settings.mirrors_dir() / name, fs::file_time_type::clock::now() - age);
    }
    prune(settings, *database);
    CHECK(!fs::exists(settings.mirrors_dir() / "old"));
    CHECK(fs::exists(settings.mirrors_dir() / "new"));
}

}  // namespace
}  // namespace docent::operations
