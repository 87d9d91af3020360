#include "service/dashboard/earlier_pulls.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/worker/events.hpp"
#include "service/worker/verdict.hpp"
#include "storage/pulls.hpp"

namespace docent::dashboard {

namespace {

constexpr const char* kVerdictJob = "read-reviews";
/// Ten requests. A large repository has tens of thousands, and its events wait while they are read.
constexpr std::size_t kMaxClosedPulls = 1000;

void take_in(storage::Transaction& transaction, const storage::Pull& pull) {
    const bool changed = storage::save_listed_pull(transaction, pull);
    if (pull.state != storage::PullState::Open) return;
    // A verdict lapses, without any event, when its reviewer stops being a maintainer.
    if (!changed && !storage::has_verdict(transaction, pull.thread)) return;
    storage::enqueue(transaction, {.queue = storage::Queue::Event,
                                   .kind = kVerdictJob,
                                   .thread = pull.thread,
                                   .priority = storage::Priority::Background});
}

worker::Outcome read_pull_list(worker::Context& context, const storage::Job& job) {
    const bool open = job.key == "open";
    // By age, the pages of the open ones do not shift while they are read.
    const std::string path = context.api_path(
        fmt::format("/pulls?state={}&sort={}&direction=desc", job.key, open ? "created" : "updated"));
    std::vector<storage::Pull> pulls;
    const auto keep = [&](const nlohmann::json& item) {
        pulls.push_back(worker::record_of(context, webhooks::read_pull(item)));
        return open || pulls.size() < kMaxClosedPulls;
    };
    return context.client.for_each(path, {}, keep).transform([&] {
        context.database.write([&](storage::Transaction& transaction) {
            for (const storage::Pull& pull : pulls) take_in(transaction, pull);
        });
    });
}

}  // namespace

void install_pull_lists(worker::Features& features) {
    features.jobs[storage::kPullListJob] = read_pull_list;
    features.jobs[kVerdictJob] = [](worker::Context& context, const storage::Job& job) {
        return worker::refresh_verdict(context, job.thread.number);
    };
}

}  // namespace docent::dashboard
