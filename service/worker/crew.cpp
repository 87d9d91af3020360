#include "service/worker/crew.hpp"

#include <absl/cleanup/cleanup.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "service/github/throttle.hpp"
#include "service/worker/judge.hpp"
#include "service/worker/sorter.hpp"
#include "storage/deliveries.hpp"

namespace docent::worker {
namespace {

using std::chrono::milliseconds;
using storage::Queue;

/// These mostly wait for GitHub. Each serves one repository or installation at a time.
constexpr int kEventWorkers = 4;
constexpr int kSenders = 8;
/// Checks yield the processor to webhooks and commands.
constexpr int kCheckNiceness = 5;

/// No commit announces that a job has become due, or that `docent jobs` retried one.
constexpr milliseconds kLookForDueJobs{50};
constexpr milliseconds kLookWhenIdle{500};

/// On Linux this applies to the one thread, and to the threads and processes it starts.
void lower_priority() {
    ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + kCheckNiceness);
}

void pause_for(milliseconds time, const std::stop_token& stop) {
    std::ignore = github::pause_until(std::chrono::steady_clock::now() + time, stop);
}

/// Takes `step` until the stop. A step that throws, as on a full disk, is followed by a pause.
template <typename Step>
void repeat(std::string_view what, const std::stop_token& stop, Step step) {
    while (!stop.stop_requested()) {
        try {
            step();
        } catch (const std::exception& error) {
            spdlog::error("{} failed: {}", what, error.what());
            pause_for(std::chrono::seconds(1), stop);
        }
    }
}

}  // namespace

Crew::Crew(const Services& services, const Features& features)
    : services_(services), runner_(services, features), judge_(features.judge.get()) {
    const int resumed = services_.database.write([&](storage::Transaction& transaction) {
        storage::doubt_interrupted_writes(transaction, services_.settings.late_write);
        return storage::resume_interrupted_jobs(transaction);
    });
    if (resumed > 0) {
        spdlog::info("resuming {} jobs that were running when docent last ended", resumed);
    }
    services_.database.on_commit([this] {
        const std::scoped_lock lock(mutex_);
        ++commits_;
        committed_.notify_all();
    });
    threads_.emplace_back([this](const std::stop_token& stop) { sort(stop); });
    for (const auto& [queue, count] :
         {std::pair(Queue::Event, kEventWorkers), std::pair(Queue::Write, kSenders),
          std::pair(Queue::Check, judge_ != nullptr ? judge_->most_in_hand() : 0)}) {
        for (int made = 0; made < count; ++made) {
            threads_.emplace_back([this, queue](const std::stop_token& stop) { work(queue, stop); });
        }
    }
    for (const Timer& timer : features.timers) {
        threads_.emplace_back([this, &timer](const std::stop_token& stop) { keep(timer, stop); });
    }
}

Crew::~Crew() {
    for (std::jthread& thread : threads_) {
        thread.request_stop();
    }
    threads_.clear();
    services_.database.on_commit({});
}

void Crew::sort(const std::stop_token& stop) {
    repeat("sorting deliveries", stop, [&] {
        const std::uint64_t seen = commits();
        const auto received = [&] { return services_.database.read(storage::deliveries_received); };
        const storage::Id before = received();
        if (sort_deliveries(services_.database, services_.settings)) {
            yield_to_intake(before, received, [&](milliseconds time) { pause_for(time, stop); });
        } else {
            await_commit(seen, kLookWhenIdle, stop);
        }
    });
}

void Crew::work(Queue queue, const std::stop_token& stop) {
    if (queue == Queue::Check) {
        lower_priority();
    }
    repeat("taking a job", stop, [&] {
        if (const std::optional<storage::Job> job = await_job(queue, stop)) {
            const absl::Cleanup done = [&] { checks_in_hand_ -= queue == Queue::Check ? 1 : 0; };
            runner_.run(*job, stop);
        }
    });
}

void Crew::keep(const Timer& timer, const std::stop_token& stop) {
    const storage::Clock& clock = services_.database.clock();
    storage::Time due = clock.now();
    repeat(timer.name, stop, [&] {
        if (clock.now() < due) {
            pause_for(std::min(due - clock.now(), kLookWhenIdle), stop);
            return;
        }
        due = clock.now() + timer.period;
        timer.run(stop);
    });
}

std::optional<storage::Job> Crew::await_job(Queue queue, const std::stop_token& stop) {
    const std::scoped_lock lookout(lookouts_.at(static_cast<std::size_t>(queue)));
    while (!stop.stop_requested()) {
        if (queue == Queue::Check && !judge_->has_room(checks_in_hand_)) {
            pause_for(kLookForDueJobs, stop);
            continue;
        }
        const std::uint64_t seen = commits();
        if (std::optional<storage::Job> job = runner_.take(queue)) {
            checks_in_hand_ += queue == Queue::Check ? 1 : 0;
            return job;
        }
        const bool waiting = services_.database.read(
            [&](const auto& transaction) { return storage::has_waiting_jobs(transaction, queue); });
        await_commit(seen, waiting ? kLookForDueJobs : kLookWhenIdle, stop);
    }
    return std::nullopt;
}

std::uint64_t Crew::commits() {
    const std::scoped_lock lock(mutex_);
    return commits_;
}

void Crew::await_commit(std::uint64_t seen, storage::Duration at_most, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    committed_.wait_for(lock, stop, at_most, [&] { return commits_ != seen; });
}

}  // namespace docent::worker
