#include <filesystem>
#include <map>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "checks/model/serialise.hpp"
#include "storage/backup.hpp"
#include "storage/campaign_commands.hpp"
#include "storage/campaign_reports.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/checks.hpp"
#include "storage/connection.hpp"
#include "storage/findings.hpp"
#include "storage/repositories.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::storage {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> fixtures() {
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(testing::source_dir() / "tests/storage/versions")) {
        if (entry.path().extension() == ".db") files.push_back(entry.path());
    }
    REQUIRE(!files.empty());
    return files;
}

std::map<std::string, int> rows_by_table(const fs::path& file) {
    Connection connection(file);
    std::map<std::string, int> counts;
    for (const Row& table : connection.run("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
        const std::string name = table[0];
        counts[name] = connection.run(fmt::format("SELECT count(*) FROM {}", name))[0][0];
    }
    return counts;
}

std::vector<std::string> schema_of(const fs::path& file) {
    std::vector<std::string> columns;
    for (const Row& row : Connection(file).run(R"(
            SELECT s.name || '.' || coalesce(c.name, '') AS column
            FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c ORDER BY column)")) {
        columns.push_back(row[0]);
    }
    return columns;
}

void holds_the_campaign(const Transaction& transaction, Id repository) {
    const std::vector<Task> tasks = tasks_of(transaction, repository);
    REQUIRE(tasks.size() == 3);
    CHECK(tasks[0].status() == TaskStatus::Done);
    CHECK(tasks[1].status() == TaskStatus::InReview);
    CHECK(tasks[2].claimants().at(0).login == "user-c");
    CHECK(changes_of(transaction, repository, "typing", "3").back().action == "claimed");
    CHECK(campaign_pulls_of(transaction, repository).at(0).title == "[Typing] No.1 标注 a.py");
    CHECK(blocked_by(transaction, {repository, 4}) == std::vector{3});
    const Period period = periods_of(transaction, repository).at(0);
    CHECK(iso_day(period.days.last) == "2025-01-19");
    CHECK(period.roster.at(0).status == ReportStatus::Submitted);
    CHECK(period.roster.at(1).status == ReportStatus::Missing);
}

void holds_the_reviews(const Transaction& transaction, Id repository) {
    CHECK(findings_of(transaction, {repository, 2}).at(0).status == FindingStatus::Fixed);
    const Thread open{repository, 3};
    CHECK(checks::read_finding(findings_of(transaction, open).at(0).finding).value().rule == "wrong-output");
    CHECK(checks::read_report(saved_report(transaction, open)).value().examples.failed == 1);
    CHECK(ignored_rules(transaction, open) == std::vector<std::string>{"bare-generic"});
    CHECK(was_greeted(transaction, repository, find_person_named(transaction, "user-a").value().id));
    CHECK(failed_jobs(transaction).at(0).error.contains("Refused for the fixture"));
}

TEST_CASE("the database of each released version opens whole, and ends with today's schema") {
    const ManualClock clock;
    for (const fs::path& fixture : fixtures()) {
        CAPTURE(fixture.string());
        const testing::TempDir folder;
        const fs::path file = folder / "old.db";
        testing::write_file(file, testing::read_file(fixture));
        const auto before = rows_by_table(file);

        Database::open(file, clock).value()->read([](const Transaction& transaction) {
            const Id repository = find_repository_named(transaction, "example/fixture").value().id;
            holds_the_campaign(transaction, repository);
            holds_the_reviews(transaction, repository);
        });

        CHECK(verify_database(file).has_value());
        auto after = rows_by_table(file);
        for (const auto& table : before) CHECK_MESSAGE(after[table.first] >= table.second, table.first);
        REQUIRE(Database::open(folder / "new.db", clock).has_value());
        CHECK(schema_of(file) == schema_of(folder / "new.db"));
    }
}

}  // namespace
}  // namespace docent::storage
