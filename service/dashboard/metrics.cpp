#include "service/dashboard/metrics.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>
#include <utility>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "service/runners/fleet.hpp"
#include "storage/checks.hpp"
#include "storage/missed_deliveries.hpp"
#include "storage/queue.hpp"

namespace docent::dashboard {

namespace {

using Labels = std::map<std::string_view, std::string>;
using Seconds = std::chrono::duration<double>;

constexpr std::array kQueues{storage::Queue::Event, storage::Queue::Check, storage::Queue::Write};
constexpr std::array kCheckSecondsBounds{1, 2, 5, 10, 30, 60, 120, 300, 600};

class Exposition {
public:
    /// The samples that follow belong to this metric.
    void begin(std::string_view name, std::string_view type, std::string_view help) {
        name_ = name;
        text_ += fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
    }

    template <typename Number>
    void sample(Number value, const Labels& labels = {}, std::string_view suffix = {}) {
        text_.append(name_).append(suffix);
        char before = '{';
        for (const auto& [label, text] : labels) {
            const std::string quoted =
                absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}});
            text_ += fmt::format("{}{}=\"{}\"", std::exchange(before, ','), label, quoted);
        }
        text_ += fmt::format("{} {}\n", labels.empty() ? "" : "}", value);
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string_view name_;
    std::string text_;
};

void add_queues(Exposition& out, const storage::Transaction& transaction) {
    std::map<std::string, storage::QueueCounts> queues;
    for (const storage::Queue queue : kQueues) {
        queues.emplace(storage::name_of(queue), storage::count_jobs(transaction, queue));
    }
    out.begin("docent_queue_jobs", "gauge", "Jobs that are not done.");
    for (const auto& [queue, counts] : queues) {
        out.sample(counts.pending, {{"queue", queue}, {"state", "pending"}});
        out.sample(counts.running, {{"queue", queue}, {"state", "running"}});
        out.sample(counts.failed, {{"queue", queue}, {"state", "failed"}});
    }
    out.begin("docent_queue_oldest_seconds", "gauge", "How long the oldest pending job has waited.");
    for (const auto& [queue, counts] : queues)
        out.sample(Seconds(counts.oldest_pending).count(), {{"queue", queue}});
    out.begin("docent_missed_deliveries", "gauge", "Deliveries that GitHub lists and that have not arrived.");
    out.sample(storage::count_missed_deliveries(transaction));
}

void add_runners(Exposition& out, const runners::Status& status) {
    out.begin("docent_runner_queue_up", "gauge", "Whether Valkey answers.");
    out.sample(status.reachable ? 1 : 0);
    out.begin("docent_runner_queue_depth", "gauge", "Checks that wait in Valkey for a runner.");
    out.sample(status.waiting);
    out.begin("docent_runners", "gauge", "Runners on the queue.");
    out.sample(status.runners.size());
    out.begin("docent_runner_slots", "gauge", "How many checks the runners can run at once.");
    out.sample(status.busy, {{"state", "busy"}});
    out.sample(status.slots - status.busy, {{"state", "idle"}});
    std::map<std::string, int> capable;
    for (const runners::Presence& runner : status.runners) {
        for (const std::string& capability : runner.offer.capabilities) ++capable[capability];
    }
    out.begin("docent_capable_runners", "gauge", "Runners that have a capability.");
    for (const auto& [capability, count] : capable) out.sample(count, {{"capability", capability}});
}

void add_check_times(Exposition& out, const storage::Transaction& transaction) {
    const std::vector<storage::CheckTime> times = storage::check_times(transaction);
    const auto within = [&](int seconds) {
        storage::CheckTime all;
        for (const storage::CheckTime& time : times) {
            if (time.seconds > seconds) break;
            all.count += time.count;
            all.sum += time.sum;
        }
        return all;
    };
    out.begin("docent_check_seconds", "histogram", "How long the checks of pull requests took.");
    for (const int bound : kCheckSecondsBounds)
        out.sample(within(bound).count, {{"le", std::to_string(bound)}}, "_bucket");
    const storage::CheckTime all = within(std::numeric_limits<int>::max());
    out.sample(all.count, {{"le", "+Inf"}}, "_bucket");
    out.sample(Seconds(all.sum).count(), {}, "_sum");
    out.sample(all.count, {}, "_count");
}

void add_allowances(Exposition& out, const std::vector<storage::Repository>& shown,
                    std::map<std::int64_t, github::Allowance> allowances) {
    std::erase_if(allowances, [&](const auto& entry) {
        return !std::ranges::contains(shown, entry.first, &storage::Repository::installation_id);
    });
    const auto add = [&](std::string_view name, std::string_view help, const auto& value_of) {
        out.begin(name, "gauge", help);
        for (const auto& [installation, allowance] : allowances) {
            out.sample(std::invoke(value_of, allowance), {{"installation", std::to_string(installation)}});
        }
    };
    add("docent_github_rate_limit", "Requests that GitHub allows in an hour.", &github::Allowance::limit);
    add("docent_github_rate_remaining", "Requests that are left in this hour.",
        &github::Allowance::remaining);
    add("docent_github_rate_reset_timestamp_seconds", "When the hour ends.",
        [](const github::Allowance& allowance) { return allowance.resets_at.time_since_epoch().count(); });
}

void add_writes(Exposition& out, const View& view, const std::vector<storage::Repository>& shown) {
    out.begin("docent_github_writes_last_hour", "gauge", "What is spent of DOCENT_WRITES_PER_HOUR.");
    for (const auto& [installation, writes] : storage::writes_of_last_hour(view.transaction)) {
        if (std::ranges::contains(shown, installation, &storage::Repository::installation_id))
            out.sample(writes, {{"installation", std::to_string(installation)}});
    }
}

void add_tasks(Exposition& out, const View& view, const std::vector<storage::Repository>& shown) {
    out.begin("docent_tasks", "gauge", "A campaign's tasks.");
    for (const storage::Repository& repository : shown) {
        for (const storage::CampaignTotals& campaign : view.campaigns(repository).running) {
            for (const auto& [status, count] : campaign.tasks) {
                out.sample(
                    count,
                    {{"repository", repository.full_name}, {"campaign", campaign.id}, {"status", status}});
            }
        }
    }
}

void add_disk(Exposition& out, const std::filesystem::path& data_dir) {
    std::error_code error;
    const std::filesystem::space_info space = std::filesystem::space(data_dir, error);
    if (error) return;
    out.begin("docent_disk_free_bytes", "gauge", "Free space where the data folder is.");
    out.sample(space.available);
}

}  // namespace

std::string metrics(const View& view, const std::map<std::int64_t, github::Allowance>& allowances) {
    const std::vector<storage::Repository> shown = view.repositories();
    Exposition out;
    add_queues(out, view.transaction);
    if (view.fleet != nullptr) add_runners(out, view.fleet->status());
    add_check_times(out, view.transaction);
    add_allowances(out, shown, allowances);
    add_writes(out, view, shown);
    add_tasks(out, view, shown);
    add_disk(out, view.settings.data_dir);
    return out.text();
}

}  // namespace docent::dashboard
