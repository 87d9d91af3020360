// The latest check of each pull request.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "storage/queue.hpp"

namespace docent::storage {

/// The kind of the job that checks a pull request.
inline constexpr std::string_view kCheckJob = "check";

enum class Force {
    No,  ///< Only if the head, the base branch or the plan differs from the last check's.
    Yes  ///< In any case, and without reusing the last report.
};

/// Cheap to repeat: a pull request has one check job, which judges the head it finds when it starts.
void request_check(Transaction& transaction, Thread pull, Force force = Force::No);

enum class CheckState { None, Running, Held, Success, Neutral, Failure, Cancelled };

struct Check {
    int reruns_asked = 0;  ///< Only `request_check` changes it.
    int reruns_made = 0;
    int serial = 0;  ///< Counts the pull request's check runs on GitHub.
    std::string head;
    CheckState state = CheckState::None;
    std::string inputs;  ///< A digest of everything that decided the result.
    Time updated_at;     ///< `save_check` sets it.
};

/// The `inputs` of a check that is running, but has no job until something outside docent happens.
inline constexpr std::string_view kWaiting = "waiting";

/// Those that were last saved so at `before` or earlier.
[[nodiscard]] std::vector<Thread> waiting_checks(const Transaction& transaction, Time before);

[[nodiscard]] Check find_check(const Transaction& transaction, Thread pull);
void save_check(Transaction& transaction, Thread pull, const Check& check);

void save_report(Transaction& transaction, Thread pull, std::string_view report, Duration took);
/// The last serialised checks::Report, which may be of an earlier head; empty if there is none.
[[nodiscard]] std::string saved_report(const Transaction& transaction, Thread pull);

/// The checks whose time, rounded up, was `seconds`.
struct CheckTime {
    int seconds = 0;
    std::int64_t count = 0;
    Duration sum{0};
};

/// Of every check so far, quickest first.
[[nodiscard]] std::vector<CheckTime> check_times(const Transaction& transaction);

}  // namespace docent::storage
