// Durable jobs: event jobs, checks and unsent writes, each asked for in the transaction that needs it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.hpp"

namespace docent::storage {

enum class Queue {
    Event,  ///< One at a time for each repository, in order.
    Check,  ///< Side by side.
    Write   ///< The outbox: one at a time for each installation, and one interactive one beside it.
};

enum class Priority {
    Interactive,  ///< Someone typed a command and is waiting.
    Normal,
    Background
};

/// What happens when a job with the same intent is already there.
enum class Repeat {
    Never,      ///< Nothing, even if that job is long done.
    IfChanged,  ///< Like Always, unless the payload is the same.
    Always      ///< A waiting job takes the new payload; a running or finished one runs once more.
};

/// An issue or pull request. Number 0 stands for the whole repository.
struct Thread {
    Id repository_id = 0;
    int number = 0;

    auto operator<=>(const Thread&) const = default;
};

/// Its intent is the queue, kind, thread and key together.
struct NewJob {
    Queue queue = Queue::Write;
    std::string kind;  ///< Chooses the function that runs it.
    Thread thread;
    std::string key;
    std::string payload;
    Repeat repeat = Repeat::Always;
    Priority priority = Priority::Normal;
    bool result =
        false;  ///< A check's verdict, review or commit: the last write to wait for the hourly budget.
    /// Lets a burst gather. Asking again never postpones a job that is waiting.
    Duration delay{0};
    Id installation_id = 0;  ///< Only for a repository that is not stored yet.
    Time since;              ///< Nothing that it makes on GitHub can be older, so it looks no further back.
};

struct Job {
    Id id = 0;
    Queue queue = Queue::Write;
    std::string kind;
    Id installation_id = 0;
    Thread thread;
    std::string key;
    std::string payload;
    /// It was started before, so what it sends may be on GitHub already: look before sending.
    bool tried = false;
    int failures = 0;
    Id remote_id = 0;      ///< See `set_remote_id`.
    std::string delivery;  ///< The guid of the delivery that led to it, if any.
    std::string error;     ///< Why it last failed.
    Time asked_at;
    Priority priority = Priority::Normal;
    Time since;
    bool doubted = false;  ///< One of its writes got no clear answer, so what it made may be there twice.
};

/// "event", "check" or "write".
[[nodiscard]] std::string_view name_of(Queue queue);

/// While one exists, the jobs that its thread asks for are put down to that delivery.
class DeliveryScope {
public:
    explicit DeliveryScope(std::string guid);
    ~DeliveryScope();
    DeliveryScope(const DeliveryScope&) = delete;
    DeliveryScope& operator=(const DeliveryScope&) = delete;

private:
    std::string outer_;
};

void enqueue(Transaction& transaction, const NewJob& job);

/// Remembers what a job created on GitHub, for its later runs.
void set_remote_id(Transaction& transaction, Id job, Id remote_id);

/// The thread's write jobs of that kind that are `doubted`.
[[nodiscard]] std::vector<Job> doubted_writes(const Transaction& transaction, Thread thread,
                                              std::string_view kind);
/// Asks for the job once more, as it is.
void repeat_job(Transaction& transaction, const Job& job);

/// Notes that the delivery in hand, if any, met a mistake in that repository's docent.yml. 0 takes it back.
void await_configuration(Transaction& transaction, Id repository_id);
[[nodiscard]] bool is_configuration_awaited(const Transaction& transaction, Id repository_id);
/// Has the deliveries that met the mistake handled again, in order.
void end_wait_for_configuration(Transaction& transaction, Id repository_id);

// For the workers.

/// The job to run next: an interactive one, or else the most urgent of the repository that has waited
/// longest for a turn. Checks also take turns between authors. An installation's other writes are `rest`
/// apart, so workers seldom sleep on one, and wait while their share of `writes_per_hour` is spent.
[[nodiscard]] std::optional<Id> next_job(const Transaction& transaction, Queue queue, Duration rest = {},
                                         int writes_per_hour = 0);
/// Counts a write that is about to be made. If the hour has had them all, gives the wait instead.
[[nodiscard]] std::optional<Duration> spend_write(Transaction& transaction, Id installation_id,
                                                  int writes_per_hour);
/// By installation id.
[[nodiscard]] std::map<Id, int> writes_of_last_hour(const Transaction& transaction);
/// Marks it running, unless it is no longer waiting.
[[nodiscard]] std::optional<Job> start_job(Transaction& transaction, Id id);
[[nodiscard]] bool has_waiting_jobs(const Transaction& transaction, Queue queue);

/// How a run ended. A job that was asked for again meanwhile is never Done or Failed: it runs again.
struct Ending {
    enum class Kind {
        Done,
        Retry,      ///< Counts as a failure.
        Postponed,  ///< Through no fault of its own.
        Parked,     ///< Until its repository can be reached again.
        Failed      ///< Kept until someone retries it.
    };
    Kind kind = Kind::Done;
    std::string error;
    Duration wait{0};
    /// For so long a write of the job may still land. It does not run before then, even if it is asked for.
    std::optional<Duration> doubt;
};

void end_job(Transaction& transaction, const Job& job, const Ending& ending);
/// At start: what was running when the last process died is due at once, unless that keeps happening.
/// Returns how many there were.
int resume_interrupted_jobs(Transaction& transaction);
/// Just before that: the writes that were running get this `Ending::doubt`.
void doubt_interrupted_writes(Transaction& transaction, Duration doubt);

// For the operator.

struct QueueCounts {
    int pending = 0;  ///< Waits for a retry included, and for events the deliveries not yet read.
    int running = 0;
    int failed = 0;
    Duration oldest_pending{0};
};

/// Of one queue, or of all three.
[[nodiscard]] QueueCounts count_jobs(const Transaction& transaction, std::optional<Queue> queue = {});
[[nodiscard]] std::vector<Job> failed_jobs(const Transaction& transaction);
/// False unless that job had failed. A running service picks it up within a second.
bool retry_job(Transaction& transaction, Id id);
/// Forgets deliveries and finished event jobs from before that time. Finished writes keep only their
/// intent, so that they are never made twice. Returns how many deliveries went.
int prune_jobs(Transaction& transaction, Time before);

}  // namespace docent::storage
