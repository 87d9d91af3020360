#include "service/review/check_run.hpp"

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "service/github/readers.hpp"
#include "service/messages/messages.hpp"

namespace docent::review {
namespace {

using nlohmann::json;
using storage::CheckState;

/// A check that ends sooner than this costs one write instead of two.
constexpr std::chrono::seconds kShowRunningAfter{1};

/// A label holds 20 characters and a description 40, so they are in one language.
json button(std::string_view identifier, const char* label, const char* description,
            const config::RepositoryConfig& config) {
    const std::string language = config.languages.empty() ? "en" : config.languages.front();
    return {{"identifier", identifier},
            {"label", messages::plain({.key = label}, language)},
            {"description", messages::plain({.key = description}, language)}};
}

json run_json(const std::string& head, const std::string& external_id, const Summary& summary) {
    json body{{"name", kCheckRunName},
              {"head_sha", head},
              {"external_id", external_id},
              {"status", summary.conclusion.empty() ? "in_progress" : "completed"},
              {"output", {{"title", summary.title}, {"summary", summary.overview}}}};
    if (!summary.details.empty()) {
        body["output"]["text"] = summary.details;
    }
    if (!summary.conclusion.empty()) {
        body["conclusion"] = summary.conclusion;
    }
    return body;
}

void enqueue_state(storage::Transaction& transaction, storage::Thread pull, const storage::Check& check,
                   const Summary& summary, const config::RepositoryConfig& config) {
    const bool running = summary.conclusion.empty();
    json body = run_json(check.head, fmt::format("{}:{}", pull.number, check.serial), summary);
    if (!running) {
        // GitHub offers its own link only on failed runs.
        body["actions"].push_back(button("rerun", "check.rerun_label", "check.rerun_description", config));
    }
    if (summary.has_fixes) {
        body["actions"].push_back(button(kFixButton, "fix.button_label", "fix.button_description", config));
    }
    storage::enqueue(transaction,
                     {.kind = std::string(kCheckRunJob),
                      .thread = pull,
                      .key = std::to_string(check.serial),
                      .payload = checks::json_text(body),
                      .repeat = storage::Repeat::IfChanged,
                      .priority = running ? storage::Priority::Background : storage::Priority::Normal,
                      .result = !running,
                      .delay = running ? kShowRunningAfter : storage::Duration{}});
}

/// The id of the run that the job made before, or 0. Even a first try looks, as a backup may have been
/// restored.
github::Result<storage::Id> earlier_run(worker::Context& context, const storage::Job& job, const json& body) {
    if (job.remote_id != 0) {
        return job.remote_id;
    }
    return github::list_check_runs(context.client, context.repository.full_name,
                                   webhooks::text_field(body, "head_sha"))
        .transform([&](const std::vector<github::CheckRun>& runs) {
            const auto ours = std::ranges::find_if(runs, [&](const github::CheckRun& run) {
                return run.app_id == context.services.settings.app_id &&
                       run.external_id == webhooks::text_field(body, "external_id");
            });
            return ours == runs.end() ? 0 : ours->id;
        });
}

}  // namespace

storage::Check show_check(storage::Transaction& transaction, storage::Thread pull, const std::string& head,
                          const Summary& summary, const config::RepositoryConfig& config) {
    storage::Check check = storage::find_check(transaction, pull);
    if (check.state == CheckState::Running && check.head != head) {
        enqueue_state(transaction, pull, check, cancelled_summary(config), config);
    }
    if (check.state != CheckState::Running || check.head != head) {
        ++check.serial;
    }
    check.head = head;
    check.state = summary.state;
    check.inputs.clear();
    enqueue_state(transaction, pull, check, summary, config);
    storage::save_check(transaction, pull, check);
    return check;
}

void show_group_check(storage::Transaction& transaction, storage::Thread pull, const std::string& head,
                      const Summary& summary) {
    const std::string key = "queue:" + head;
    storage::enqueue(transaction, {.kind = std::string(kCheckRunJob),
                                   .thread = pull,
                                   .key = key,
                                   .payload = checks::json_text(run_json(head, key, summary)),
                                   .repeat = storage::Repeat::IfChanged,
                                   .result = true});
}

worker::Outcome send_check_run(worker::Context& context, const storage::Job& job) {
    json body = json::parse(job.payload);
    return earlier_run(context, job, body).and_then([&](storage::Id id) -> worker::Outcome {
        if (id != 0) {
            body.erase("head_sha");
            return context.send("PATCH", fmt::format("/check-runs/{}", id), body);
        }
        // GitHub shows the run that was made last, so one that was held up must not follow its successor.
        const storage::Check latest = context.database.read(
            [&](const auto& transaction) { return storage::find_check(transaction, job.thread); });
        const bool overtaken =
            std::to_string(latest.serial) != job.key && latest.head == webhooks::text_field(body, "head_sha");
        if (overtaken || webhooks::text_field(body, "conclusion") == "cancelled") {
            return {};
        }
        return context.client.send("POST", context.api_path("/check-runs"), body)
            .transform([&](const json& run) {
                context.database.write([&](storage::Transaction& transaction) {
                    storage::set_remote_id(transaction, job.id, webhooks::id_field(run, "id"));
                });
            });
    });
}

std::optional<int> pull_of(const webhooks::CheckRun& run) {
    int number = 0;
    const bool readable = absl::SimpleAtoi(run.external_id.substr(0, run.external_id.find(':')), &number);
    return readable && number > 0 ? std::optional(number) : std::nullopt;
}

}  // namespace docent::review
