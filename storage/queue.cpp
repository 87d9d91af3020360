#include "storage/queue.hpp"

#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace docent::storage {
namespace {

/// A job that was running at this many deaths of the process in a row may be their cause, so from then on it
/// sits out the first moments of a start. Deaths that have another cause mostly pass it by.
constexpr int kSuspectInterruptions = 4;
constexpr Duration kSuspectWait = std::chrono::seconds(10);
constexpr int kMaxInterruptions = 8;
/// How much longer than others a delivery is kept while it waits for a docent.yml to be mended.
constexpr Duration kWaitForConfiguration = std::chrono::days(30);
constexpr Duration kBudgetPeriod = std::chrono::hours(1);
/// How much of the budget may be spent before such writes wait, so that the rest is there for results.
constexpr double kBackgroundShare = 0.6;
constexpr double kOrdinaryShare = 0.8;

constexpr std::array<std::string_view, 3> kQueueNames{"event", "check", "write"};
constexpr std::array<std::string_view, 5> kStateAfterEnding{"done", "pending", "pending", "parked", "failed"};

constexpr std::string_view kJobColumns =
    "id, queue, kind, installation_id, repository_id, number, key, payload, starts > 1, failures, "
    "remote_id, delivery, error, asked_at, priority, since, settled_at != 0";

thread_local std::string current_delivery;

Job job_from(const Row& row) {
    return {.id = row[0],
            .queue = named_in<Queue>(kQueueNames, row[1]),
            .kind = row[2],
            .installation_id = row[3],
            .thread = {.repository_id = row[4], .number = row[5]},
            .key = row[6],
            .payload = row[7],
            .tried = row[8],
            .failures = row[9],
            .remote_id = row[10],
            .delivery = row[11],
            .error = row[12],
            .asked_at = row[13],
            .priority = row[14],
            .since = row[15],
            .doubted = row[16]};
}

/// Those with the fewest checks in hand go first, and then those who have waited longest for a turn.
std::optional<Id> next_check(const Transaction& transaction) {
    return transaction.value<Id>(R"(
        WITH busy AS (SELECT repository_id, author_id FROM jobs LEFT JOIN pulls USING (repository_id, number)
                      WHERE jobs.state = 'running' AND queue = 'check')
        SELECT job.id FROM jobs AS job INDEXED BY jobs_next
            JOIN lanes AS lane USING (queue, repository_id)
            LEFT JOIN pulls AS pull USING (repository_id, number)
            LEFT JOIN check_turns AS person ON person_id = pull.author_id
        WHERE job.state = 'pending' AND job.queue = 'check' AND run_at <= ?1 AND settled_at <= ?1
        ORDER BY priority = ?2 DESC, (SELECT count(*) FROM busy WHERE repository_id = job.repository_id),
                 (SELECT count(*) FROM busy WHERE author_id = pull.author_id),
                 lane.turn, person.turn, priority, job.id
        LIMIT 1)",
                                 transaction.now(), Priority::Interactive);
}

}  // namespace

std::string_view name_of(Queue queue) {
    return name_in(kQueueNames, queue);
}

DeliveryScope::DeliveryScope(std::string guid) : outer_(std::exchange(current_delivery, std::move(guid))) {}

DeliveryScope::~DeliveryScope() {
    current_delivery = std::move(outer_);
}

void enqueue(Transaction& transaction, const NewJob& job) {
    const Id installation =
        transaction
            .value<Id>("SELECT installation_id FROM repositories WHERE id = ?", job.thread.repository_id)
            .value_or(job.installation_id);
    transaction.execute(R"(
        INSERT INTO lanes (queue, repository_id, installation_id) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET installation_id = ?3 WHERE installation_id != ?3)",
                        name_of(job.queue), job.thread.repository_id, installation);
    transaction.execute(R"(
        INSERT INTO jobs (queue, kind, installation_id, repository_id, number, key, payload, priority,
                          delivery, asked_at, run_at, since, is_result)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?14, ?15)
        ON CONFLICT DO UPDATE SET
            installation_id = ?3, payload = ?7, delivery = ?9, failures = 0, pruned = 0,
            is_result = max(is_result, ?15),
            asked_again = (state = 'running'),
            state = iif(state = 'running', state, 'pending'),
            priority = iif(state = 'pending', min(priority, ?8), ?8),
            asked_at = iif(state = 'pending', asked_at, ?10),
            run_at = iif(state = 'pending' OR asked_again, min(run_at, ?11), ?11)
        WHERE ?12 OR (?13 AND (pruned OR payload != ?7)))",
                        name_of(job.queue), job.kind, installation, job.thread.repository_id,
                        job.thread.number, job.key, job.payload, job.priority, current_delivery,
                        transaction.now(), transaction.now() + job.delay, job.repeat == Repeat::Always,
                        job.repeat == Repeat::IfChanged, job.since, job.result);
}

void set_remote_id(Transaction& transaction, Id job, Id remote_id) {
    transaction.execute("UPDATE jobs SET remote_id = ? WHERE id = ?", remote_id, job);
}

std::vector<Job> doubted_writes(const Transaction& transaction, Thread thread, std::string_view kind) {
    return transaction.list(job_from,
                            fmt::format(R"(
        SELECT {} FROM jobs WHERE repository_id = ? AND number = ? AND queue = 'write' AND kind = ?
                                  AND settled_at != 0 AND NOT pruned AND state != 'failed')",
                                        kJobColumns),
                            thread.repository_id, thread.number, kind);
}

void repeat_job(Transaction& transaction, const Job& job) {
    enqueue(transaction, {.queue = job.queue,
                          .kind = job.kind,
                          .thread = job.thread,
                          .key = job.key,
                          .payload = job.payload,
                          .priority = job.priority});
}

void await_configuration(Transaction& transaction, Id repository_id) {
    transaction.execute(R"(
        UPDATE jobs SET awaits_config = ?1
        WHERE state = 'running' AND queue = 'event' AND kind = 'delivery' AND key = ?2 AND awaits_config != ?1)",
                        repository_id, current_delivery);
}

bool is_configuration_awaited(const Transaction& transaction, Id repository_id) {
    return transaction
        .row("SELECT 1 FROM jobs WHERE awaits_config = ? AND awaits_config != 0 LIMIT 1", repository_id)
        .has_value();
}

void end_wait_for_configuration(Transaction& transaction, Id repository_id) {
    transaction.execute(R"(
        UPDATE jobs SET awaits_config = 0, failures = 0, asked_at = ?2, asked_again = (state = 'running'),
                        state = iif(state = 'done', 'pending', state)
        WHERE awaits_config = ?1 AND awaits_config != 0)",
                        repository_id, transaction.now());
}

std::optional<Id> next_job(const Transaction& transaction, Queue queue, Duration rest, int writes_per_hour) {
    if (queue == Queue::Check) return next_check(transaction);
    const auto share = [&](double part) { return static_cast<int>(std::ceil(part * writes_per_hour)); };
    // Only the first due jobs of each lane are looked at, so a long backlog costs nothing.
    return transaction.value<Id>(R"(
        WITH busy AS (SELECT repository_id, installation_id, priority = ?4 AS awaited FROM jobs
                      WHERE state = 'running' AND queue = ?1),
             spent AS MATERIALIZED (SELECT installation_id, count(*) AS writes FROM recent_writes
                                    WHERE ?1 = 'write' AND ?8 > 0 AND at > ?7 AND at <= ?2 GROUP BY 1),
             sort(awaited, first, last) AS (VALUES (1, ?4, ?4), (0, ?5, ?6))
        SELECT job.id FROM lanes AS lane LEFT JOIN spent ON spent.installation_id = lane.installation_id
        CROSS JOIN sort CROSS JOIN jobs AS job ON job.id = (
            SELECT id FROM jobs INDEXED BY jobs_next
            WHERE state = 'pending' AND queue = ?1 AND repository_id = lane.repository_id
                AND priority BETWEEN sort.first AND sort.last AND run_at <= ?2 AND settled_at <= ?2
                AND (writes IS NULL OR writes < iif(is_result, ?8, iif(priority = ?6, ?10, ?9)))
            ORDER BY priority, id LIMIT 1)
        WHERE lane.queue = ?1 AND CASE ?1
            WHEN 'event' THEN lane.repository_id NOT IN (SELECT repository_id FROM busy)
            ELSE
                job.installation_id NOT IN (SELECT installation_id FROM busy WHERE awaited = sort.awaited)
                AND (sort.awaited OR NOT EXISTS (
                    SELECT 1 FROM lanes WHERE queue = ?1 AND installation_id = job.installation_id
                                          AND finished_at > ?3 AND finished_at <= ?2))
            END
        ORDER BY sort.awaited DESC, (SELECT count(*) FROM busy WHERE repository_id = lane.repository_id),
                 lane.turn, job.priority, job.id
        LIMIT 1)",
                                 name_of(queue), transaction.now(), transaction.now() - rest,
                                 Priority::Interactive, Priority::Normal, Priority::Background,
                                 transaction.now() - kBudgetPeriod, writes_per_hour, share(kOrdinaryShare),
                                 share(kBackgroundShare));
}

std::optional<Duration> spend_write(Transaction& transaction, Id installation_id, int writes_per_hour) {
    const Time start = transaction.now() - kBudgetPeriod;
    transaction.execute("DELETE FROM recent_writes WHERE installation_id = ? AND (at <= ? OR at > ?)",
                        installation_id, start, transaction.now());
    if (const auto in_the_way = transaction.value<Time>(
            "SELECT at FROM recent_writes WHERE installation_id = ? ORDER BY at DESC LIMIT 1 OFFSET ?",
            installation_id, writes_per_hour - 1)) {
        return *in_the_way - start;
    }
    transaction.execute("INSERT INTO recent_writes VALUES (?, ?)", installation_id, transaction.now());
    return std::nullopt;
}

std::map<Id, int> writes_of_last_hour(const Transaction& transaction) {
    std::map<Id, int> writes;
    for (const Row& row :
         transaction.rows("SELECT installation_id, count(*) FROM recent_writes WHERE at > ? GROUP BY 1",
                          transaction.now() - kBudgetPeriod)) {
        writes[row[0].as<Id>()] = row[1].as<int>();
    }
    return writes;
}

std::optional<Job> start_job(Transaction& transaction, Id id) {
    const std::optional<Row> row =
        transaction.row(fmt::format("UPDATE jobs SET state = 'running', asked_again = 0, starts = starts + 1 "
                                    "WHERE id = ? AND state = 'pending' RETURNING {}",
                                    kJobColumns),
                        id);
    if (!row) {
        return std::nullopt;
    }
    Job job = job_from(*row);
    transaction.execute(R"(
        UPDATE lanes SET turn = 1 + (SELECT max(turn) FROM lanes WHERE queue = ?1)
        WHERE queue = ?1 AND repository_id = ?2)",
                        name_of(job.queue), job.thread.repository_id);
    if (job.queue == Queue::Check) {
        transaction.execute(R"(
            INSERT OR REPLACE INTO check_turns
            SELECT author_id, 1 + (SELECT coalesce(max(turn), 0) FROM check_turns) FROM pulls
            WHERE repository_id = ? AND number = ?)",
                            job.thread.repository_id, job.thread.number);
    }
    return job;
}

bool has_waiting_jobs(const Transaction& transaction, Queue queue) {
    return transaction.row("SELECT 1 FROM jobs WHERE state = 'pending' AND queue = ? LIMIT 1", name_of(queue))
        .has_value();
}

void end_job(Transaction& transaction, const Job& job, const Ending& ending) {
    const bool failure = ending.kind == Ending::Kind::Retry || ending.kind == Ending::Kind::Failed;
    transaction.execute(R"(
        UPDATE jobs SET state = iif(asked_again, 'pending', ?1), failures = failures + ?2, error = ?3,
                        run_at = iif(asked_again, max(run_at, ?4), ?4), asked_again = 0, interruptions = 0,
                        settled_at = coalesce(?6, settled_at)
        WHERE id = ?5)",
                        name_in(kStateAfterEnding, ending.kind), failure, ending.error,
                        transaction.now() + ending.wait, job.id,
                        ending.doubt.transform([&](Duration doubt) { return transaction.now() + doubt; }));
    if (job.priority == Priority::Interactive) {
        return;
    }
    transaction.execute("UPDATE lanes SET finished_at = ? WHERE queue = ? AND repository_id = ?",
                        transaction.now(), name_of(job.queue), job.thread.repository_id);
}

int resume_interrupted_jobs(Transaction& transaction) {
    return transaction.execute(R"(
        UPDATE jobs SET state = iif(interruptions + 1 < ?1, 'pending', 'failed'),
                        error = 'docent died while this job was running',
                        interruptions = interruptions + 1, asked_again = 0,
                        run_at = iif(interruptions + 1 < ?3, ?2, ?4)
        WHERE state = 'running')",
                               kMaxInterruptions, transaction.now(), kSuspectInterruptions,
                               transaction.now() + kSuspectWait);
}

void doubt_interrupted_writes(Transaction& transaction, Duration doubt) {
    transaction.execute("UPDATE jobs SET settled_at = ? WHERE state = 'running' AND queue = 'write'",
                        transaction.now() + doubt);
}

QueueCounts count_jobs(const Transaction& transaction, std::optional<Queue> queue) {
    const Row row = *transaction.row(R"(
        SELECT total(state = 'pending'), total(state = 'running'), total(state = 'failed'),
               min(iif(state = 'pending', asked_at, NULL))
        FROM (SELECT queue, state, asked_at FROM jobs WHERE state IN ('pending', 'running', 'failed')
              UNION ALL SELECT 'event', 'pending', received_at FROM deliveries WHERE NOT sorted)
        WHERE ?1 IS NULL OR queue = ?1)",
                                     queue.transform([](Queue each) { return name_of(each); }));
    return {.pending = row[0],
            .running = row[1],
            .failed = row[2],
            .oldest_pending = transaction.now() - row[3].maybe<Time>().value_or(transaction.now())};
}

std::vector<Job> failed_jobs(const Transaction& transaction) {
    return transaction.list(
        job_from, fmt::format("SELECT {} FROM jobs WHERE state = 'failed' ORDER BY id", kJobColumns));
}

bool retry_job(Transaction& transaction, Id id) {
    return transaction.execute(R"(
        UPDATE jobs SET state = 'pending', failures = 0, interruptions = 0, run_at = ?
        WHERE id = ? AND state = 'failed')",
                               transaction.now(), id) > 0;
}

int prune_jobs(Transaction& transaction, Time before) {
    transaction.execute(R"(
        DELETE FROM jobs WHERE state IN ('done', 'parked') AND kind = 'delivery'
                               AND run_at < iif(awaits_config, ?2, ?1))",
                        before, before - kWaitForConfiguration);
    transaction.execute(
        "UPDATE jobs SET payload = '', pruned = 1 WHERE state = 'done' AND run_at < ? AND payload != ''",
        before);
    return transaction.execute(R"(
        DELETE FROM deliveries WHERE sorted AND received_at < ?
            AND guid NOT IN (SELECT key FROM jobs WHERE kind = 'delivery'))",
                               before);
}

}  // namespace docent::storage
