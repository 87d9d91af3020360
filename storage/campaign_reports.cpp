#include "storage/campaign_reports.hpp"

#include <re2/re2.h>

namespace docent::storage {
namespace {

std::optional<Day> day_from(const Cell& cell) {
    static const RE2 iso(R"((\d+)-(\d+)-(\d+))");
    int year = 0;
    int month = 0;
    int day = 0;
    if (!RE2::FullMatch(cell.as<std::string>(), iso, &year, &month, &day)) return std::nullopt;
    return std::chrono::year(year) / month / day;
}

std::optional<Days> days_from(const Cell& first, const Cell& last) {
    return day_from(first).transform([&](Day day) { return Days{day, day_from(last).value_or(day)}; });
}

Period period_from(const Row& row) {
    return {.id = row[0],
            .days = days_from(row[1], row[2]).value_or(Days{}),
            .issue = row[3],
            .deadline = row[4],
            .reminded = row[5]};
}

RosterEntry entry_from(const Row& row) {
    return {.person = {.id = row[0], .login = row[1]},
            .listed_as = row[2],
            .ticked = row[3],
            .excused = row[4],
            .status = report_status_named(row[5].as<std::string>()).value_or(ReportStatus::Missing),
            .late = row[6],
            .pull = row[7]};
}

ReportPull report_pull_from(const Row& row) {
    return {.number = row[0],
            .author = {.id = row[1], .login = row[2]},
            .days = days_from(row[3], row[4]),
            .state = pull_stage_named(row[5].as<std::string>()).value_or(PullStage::Unknown),
            .opened_at = row[6]};
}

}  // namespace

std::vector<Period> periods_of(const Transaction& transaction, Id repository_id) {
    auto periods = transaction.list(period_from, R"(
        SELECT id, first_day, last_day, issue, deadline, reminded FROM report_periods
        WHERE repository_id = ? ORDER BY first_day DESC, issue DESC)",
                                    repository_id);
    for (auto& period : periods) {
        period.roster = transaction.list(entry_from, R"(
            SELECT person_id, login, listed_as, ticked, excused, status, late, pull
            FROM rosters LEFT JOIN people ON people.id = person_id WHERE period_id = ? ORDER BY position)",
                                         period.id);
    }
    return periods;
}

Id save_period(Transaction& transaction, Id repository_id, const Period& period) {
    const Id id = transaction
                      .value<Id>(R"(
        INSERT OR REPLACE INTO report_periods (id, repository_id, first_day, last_day, issue, deadline, reminded)
        VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?) RETURNING id)",
                                 period.id, repository_id, iso_day(period.days.first),
                                 iso_day(period.days.last), period.issue, period.deadline, period.reminded)
                      .value();
    transaction.execute("DELETE FROM rosters WHERE period_id = ?", id);
    for (int position = 0; const auto& entry : period.roster) {
        transaction.execute(R"(
            INSERT INTO rosters (period_id, person_id, position, listed_as, ticked, excused, status, late, pull)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))",
                            id, entry.person.id, position++, entry.listed_as, entry.ticked, entry.excused,
                            name_of(entry.status), entry.late, entry.pull);
    }
    return id;
}

void save_report_pull(Transaction& transaction, Id repository_id, const ReportPull& pull) {
    save_person(transaction, pull.author);
    transaction.execute(R"(
        INSERT OR REPLACE INTO report_pulls (repository_id, number, author_id, first_day, last_day, state, opened_at)
        VALUES (?, ?, ?, ?, ?, ?, ?))",
                        repository_id, pull.number, pull.author.id,
                        pull.days ? iso_day(pull.days->first) : "", pull.days ? iso_day(pull.days->last) : "",
                        name_of(pull.state), pull.opened_at);
}

bool forget_report_pull(Transaction& transaction, Thread pull) {
    return transaction.execute("DELETE FROM report_pulls WHERE repository_id = ? AND number = ?",
                               pull.repository_id, pull.number) > 0;
}

std::vector<ReportPull> report_pulls_of(const Transaction& transaction, Id repository_id) {
    return transaction.list(report_pull_from, R"(
        SELECT number, author_id, login, first_day, last_day, state, opened_at
        FROM report_pulls LEFT JOIN people ON people.id = author_id WHERE repository_id = ? ORDER BY number)",
                            repository_id);
}

}  // namespace docent::storage
