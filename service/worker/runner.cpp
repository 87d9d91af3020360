#include "service/worker/runner.hpp"

#include <spdlog/spdlog.h>

#include "service/github/throttle.hpp"
#include "service/worker/events.hpp"
#include "service/worker/log_scope.hpp"
#include "service/worker/retries.hpp"
#include "service/worker/sorter.hpp"
#include "storage/deliveries.hpp"

namespace docent::worker {
namespace {

using storage::Ending;

constexpr std::chrono::seconds kWaitForDisk{1};

void log_ending(const storage::Job& job, const Ending& ending) {
    if (ending.kind == Ending::Kind::Failed) {
        spdlog::error("{} job {} failed, and is kept for `docent jobs`: {}", job.kind, job.id, ending.error);
    } else if (ending.kind == Ending::Kind::Parked) {
        spdlog::info("{} job {} waits until its repository can be reached", job.kind, job.id);
    } else if (ending.kind != Ending::Kind::Done) {
        spdlog::warn("{} job {} runs again in {} ms: {}", job.kind, job.id,
                     std::max(ending.wait, ending.doubt.value_or(ending.wait)).count(), ending.error);
    } else if (!ending.error.empty()) {
        spdlog::warn("{} job {} is dropped: {}", job.kind, job.id, ending.error);
    } else {
        spdlog::debug("{} job {} is done", job.kind, job.id);
    }
}

}  // namespace

std::optional<storage::Job> Runner::take(storage::Queue queue) const {
    // Most looks find nothing, so they stay out of the writer's way.
    const auto next = [&](const storage::Transaction& transaction) {
        return storage::next_job(transaction, queue, services_.settings.write_interval,
                                 services_.settings.writes_per_hour);
    };
    if (!services_.database.read(next)) {
        return std::nullopt;
    }
    return services_.database.write([&](storage::Transaction& transaction) {
        return next(transaction).and_then([&](storage::Id id) {
            return storage::start_job(transaction, id);
        });
    });
}

void Runner::run(const storage::Job& job, const std::stop_token& stop) const {
    const LogScope scope(job.delivery, job.thread);
    const Ending ending = attempt(job, stop);
    log_ending(job, ending);
    do {
        try {
            services_.database.write([&](auto& transaction) { storage::end_job(transaction, job, ending); });
            return;
        } catch (const storage::Error& error) {
            spdlog::error("the end of job {} could not be recorded: {}", job.id, error.what());
        }
    } while (github::pause_until(std::chrono::steady_clock::now() + kWaitForDisk, stop));
}

void Runner::drain() const {
    for (bool busy = true; busy;) {
        busy = sort_deliveries(services_.database, services_.settings);
        for (const auto queue : {storage::Queue::Event, storage::Queue::Check, storage::Queue::Write}) {
            while (const std::optional<storage::Job> job = take(queue)) {
                run(*job);
                busy = true;
            }
        }
    }
}

Ending Runner::attempt(const storage::Job& job, const std::stop_token& stop) const {
    bool unreachable = false;
    const Outcome outcome = catching([&]() -> Outcome {
        if (job.kind == storage::kDeliveryJob) {
            return handle_delivery(services_, features_, job, stop);
        }
        const auto function = features_.jobs.find(job.kind);
        if (function == features_.jobs.end()) {
            return std::unexpected(github::Error{.message = "this version of docent has no such job"});
        }
        std::optional<storage::Repository> repository = workable_repository(job);
        if (!repository) {
            unreachable = true;
            return {};
        }
        const bool awaited = job.priority == storage::Priority::Interactive;
        Context context(services_, std::move(*repository), stop,
                        awaited ? github::Pace::Urgent : github::Pace::Steady);
        context.failures = job.failures;
        Outcome result = function->second(context, job);
        unreachable = !result && !workable_repository(job);
        return result;
    });
    Ending ending = unreachable
                        ? Ending{.kind = Ending::Kind::Parked}
                        : ending_of(job, outcome, services_.settings.retry_delay, stop.stop_requested());
    if (!outcome && outcome.error().kind == github::Error::Kind::unclear) {
        ending.doubt = services_.settings.late_write;
    }
    return ending;
}

std::optional<storage::Repository> Runner::workable_repository(const storage::Job& job) const {
    const std::optional<storage::Repository> repository =
        services_.database.read([&](const auto& transaction) {
            return storage::find_repository(transaction, job.thread.repository_id);
        });
    return repository && repository->workable() ? repository : std::nullopt;
}

}  // namespace docent::worker
