#include "service/cli/admin/jobs.hpp"

#include <filesystem>
#include <iostream>
#include <set>

#include <absl/strings/numbers.h>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "service/cli/admin/terminal.hpp"
#include "service/config/server.hpp"
#include "storage/queue.hpp"
#include "storage/repositories.hpp"

namespace docent::cli {

namespace {

using storage::Transaction;

int refuse(std::string key, std::map<std::string, std::string> args = {}) {
    return complain(checks::fail(checks::Failure::Kind::User, std::move(key), std::move(args)).error());
}

int with_database(const std::function<int(storage::Database&)>& use) {
    const auto settings = config::load_server_settings(config::Credentials::Optional);
    if (!settings) return complain(settings.error());
    const std::string file = settings->database_file().string();
    if (!std::filesystem::exists(file)) return refuse("admin.no-database", {{"file", file}});
    const storage::SystemClock clock;
    const auto database = storage::Database::open(file, clock);
    if (!database)
        return refuse("admin.database-unusable", {{"file", file}, {"reason", database.error().detail}});
    return use(**database);
}

/// A job's fields, which are also the arguments of its message.
std::map<std::string, std::string> describe(const Transaction& transaction, const storage::Job& job) {
    const auto repository = storage::find_repository(transaction, job.thread.repository_id);
    std::string place =
        repository ? repository->full_name : fmt::format("installation {}", job.installation_id);
    if (job.thread.number != 0) place += fmt::format("#{}", job.thread.number);
    return {{"id", std::to_string(job.id)},
            {"queue", std::string(storage::name_of(job.queue))},
            {"kind", job.kind},
            {"place", place},
            {"asked_at", fmt::format("{:%FT%TZ}", std::chrono::floor<std::chrono::seconds>(job.asked_at))},
            {"delivery", job.delivery.empty() ? "-" : job.delivery},
            {"error", job.error}};
}

void print_text(const Transaction& transaction) {
    for (const storage::Job& job : storage::failed_jobs(transaction)) {
        tell({.key = "jobs.failed", .args = describe(transaction, job)});
    }
    const storage::QueueCounts counts = storage::count_jobs(transaction);
    tell({.key = "jobs.counts",
          .args = {{"pending", std::to_string(counts.pending)},
                   {"running", std::to_string(counts.running)},
                   {"failed", std::to_string(counts.failed)}}});
    if (counts.failed > 0) tell({.key = "jobs.how-to-retry"});
}

void print_json(const Transaction& transaction) {
    nlohmann::json jobs = nlohmann::json::array();
    for (const storage::Job& job : storage::failed_jobs(transaction)) {
        jobs.emplace_back(describe(transaction, job))["id"] = job.id;
    }
    std::cout << checks::json_text(jobs, 2) << '\n';
}

int list(const Arguments& arguments) {
    return with_database([&](storage::Database& database) {
        database.read(arguments.value("--format") == "json" ? print_json : print_text);
        return kExitOk;
    });
}

/// All of them or, if one is not a failed job, none.
int retry_named(Transaction& transaction, const Arguments& arguments) {
    std::set<storage::Id> failed;
    for (const storage::Job& job : storage::failed_jobs(transaction)) failed.insert(job.id);
    std::set<storage::Id> chosen = arguments.has("--all") ? failed : std::set<storage::Id>();
    for (const std::string& text : arguments.all("id")) {
        storage::Id id = 0;
        if (!absl::SimpleAtoi(text, &id) || !failed.contains(id))
            return refuse("jobs.not-failed", {{"id", text}});
        chosen.insert(id);
    }
    for (const storage::Id id : chosen) storage::retry_job(transaction, id);
    tell({.key = "jobs.retried", .args = {{"count", std::to_string(chosen.size())}}});
    return kExitOk;
}

int retry(const Arguments& arguments) {
    if (arguments.has("--all") == arguments.has("id")) return refuse("jobs.how-to-retry");
    return with_database([&](storage::Database& database) {
        return database.write([&](Transaction& transaction) { return retry_named(transaction, arguments); });
    });
}

}  // namespace

Subcommand jobs_subcommand() {
    const Option format{.name = "--format", .help = "usage.jobs.format", .choices = {"text", "json"}};
    const Subcommand list_child{.name = "list", .help = "usage.jobs.list", .options = {format}, .run = list};
    const Subcommand retry_child{
        .name = "retry",
        .help = "usage.jobs.retry",
        .options = {{.name = "id", .help = "usage.jobs.retry.id", .takes = Option::Takes::Many},
                    {.name = "--all", .help = "usage.jobs.retry.all", .takes = Option::Takes::Nothing}},
        .run = retry};
    return {.name = "jobs",
            .help = "usage.jobs",
            .options = {format},
            .run = list,
            .children = {list_child, retry_child}};
}

}  // namespace docent::cli
