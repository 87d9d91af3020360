#include "storage/checks.hpp"

#include <array>

namespace docent::storage {
namespace {

constexpr std::array<std::string_view, 7> kCheckStateNames{"none",    "running", "held",     "success",
                                                           "neutral", "failure", "cancelled"};

}  // namespace

void request_check(Transaction& transaction, Thread pull, Force force) {
    transaction.execute(R"(
        INSERT INTO checks (repository_id, number, reruns_asked) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET reruns_asked = reruns_asked + ?3)",
                        pull.repository_id, pull.number, force == Force::Yes);
    enqueue(transaction, {.queue = Queue::Check, .kind = std::string(kCheckJob), .thread = pull});
}

Check find_check(const Transaction& transaction, Thread pull) {
    return transaction
        .row(R"(SELECT reruns_asked, reruns_made, serial, head, state, inputs, updated_at
                FROM checks WHERE repository_id = ? AND number = ?)",
             pull.repository_id, pull.number)
        .transform([](const Row& row) {
            return Check{.reruns_asked = row[0],
                         .reruns_made = row[1],
                         .serial = row[2],
                         .head = row[3],
                         .state = named_in<CheckState>(kCheckStateNames, row[4]),
                         .inputs = row[5],
                         .updated_at = row[6]};
        })
        .value_or(Check{});
}

std::vector<Thread> waiting_checks(const Transaction& transaction, Time before) {
    return transaction.list([](const Row& row) { return Thread{.repository_id = row[0], .number = row[1]}; },
                            R"(
        SELECT repository_id, number FROM checks
        WHERE state = 'running' AND inputs = ? AND updated_at <= ? AND NOT EXISTS (
            SELECT 1 FROM jobs WHERE queue = 'check' AND kind = ? AND state != 'done'
                                 AND repository_id = checks.repository_id AND number = checks.number))",
                            kWaiting, before, kCheckJob);
}

void save_check(Transaction& transaction, Thread pull, const Check& check) {
    transaction.execute(R"(
        UPDATE checks SET reruns_made = ?, serial = ?, head = ?, state = ?, inputs = ?, updated_at = ?
        WHERE repository_id = ? AND number = ?)",
                        check.reruns_made, check.serial, check.head, name_in(kCheckStateNames, check.state),
                        check.inputs, transaction.now(), pull.repository_id, pull.number);
}

void save_report(Transaction& transaction, Thread pull, std::string_view report, Duration took) {
    transaction.execute(
        "UPDATE checks SET report = ?, reports = reports + 1 WHERE repository_id = ? AND number = ?", report,
        pull.repository_id, pull.number);
    transaction.execute(R"(
        INSERT INTO check_times (seconds, count, milliseconds) VALUES (?1, 1, ?2)
        ON CONFLICT DO UPDATE SET count = count + 1, milliseconds = milliseconds + ?2)",
                        std::chrono::ceil<std::chrono::seconds>(took).count(), took.count());
}

std::string saved_report(const Transaction& transaction, Thread pull) {
    return transaction
        .value<std::string>("SELECT report FROM checks WHERE repository_id = ? AND number = ?",
                            pull.repository_id, pull.number)
        .value_or("");
}

std::vector<CheckTime> check_times(const Transaction& transaction) {
    return transaction.list(
        [](const Row& row) {
            return CheckTime{.seconds = row[0], .count = row[1], .sum = Duration(row[2].as<std::int64_t>())};
        },
        "SELECT seconds, count, milliseconds FROM check_times ORDER BY seconds");
}

}  // namespace docent::storage
