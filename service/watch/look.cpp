#include "service/watch/look.hpp"

#include <spdlog/spdlog.h>

#include "checks/engine/census.hpp"
#include "checks/model/digest.hpp"
#include "checks/model/serialise.hpp"
#include "checks/project/path_filter.hpp"
#include "service/campaign/handlers/boards.hpp"
#include "service/github/readers.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/retries.hpp"
#include "storage/watches.hpp"

namespace docent::watch {
namespace {

using checks::Failure;
using worker::Outcome;

storage::BranchAudit audit_of(const checks::Report& report, std::string inputs) {
    storage::BranchAudit audit{.head = report.head, .inputs = std::move(inputs), .paths = report.audited};
    const checks::PathFilter library({}, checks::tests_and_scripts());
    for (const checks::FileProgress& file : report.files) {
        audit.files.push_back({.path = file.path,
                               .in_library = library.admits(file.path),
                               .unannotated = static_cast<int>(file.unannotated.size()),
                               .unconverted = static_cast<int>(file.unconverted.size()),
                               .without_example = static_cast<int>(file.without_example.size())});
    }
    for (const checks::Finding& finding : report.findings) {
        if (finding.severity == checks::Severity::Error)
            audit.failures.push_back({finding.id, finding.path, finding.symbol, checks::serialise(finding)});
    }
    for (const auto& [path, reason] : report.not_checked)
        audit.gaps.push_back({path, checks::serialise(reason)});
    return audit;
}

class Look {
public:
    Look(worker::Context& context, worker::Judge& judge)
        : context_(context), judge_(judge), id_(context.repository.id) {
        context.database.read([&](const storage::Transaction& transaction) {
            last_ = storage::find_watch(transaction, id_);
            requests_ = storage::row_requests(transaction, id_);
        });
    }

    Outcome run(const worker::Configuration& config, const std::string& head) {
        if (config.mistake) return give_up(*config.mistake);
        const auto environment =
            judge_.describe_environment(config.environment, context_.repository.full_name);
        if (!environment) return give_up(environment.error().message);
        const std::string inputs =
            checks::digest({checks::serialise(config.checks), config.environment, *environment});
        const bool whole =
            inputs != last_.inputs || context_.database.clock().now() - last_.whole_at >= kWholeAuditInterval;
        if (!whole && head == last_.head)
            return end([&](auto& transaction) { storage::save_watch_trouble(transaction, id_, ""); }, false);

        checks::Request request{.head = head,
                                .settings = config.checks,
                                .environment = config.environment,
                                .since = whole ? "" : last_.head};
        checks::make_census(request);
        auto report = audit(request);
        // After a forced push, a new mirror lacks the last commit.
        if (!report && report.error().message.key == "git.unknown-revision") {
            request.since.clear();
            report = audit(request);
        }
        if (!report && (context_.stop.stop_requested() || report.error().kind == Failure::Kind::Passing))
            return worker::passing_error(messages::plain(report.error().message));
        if (!report) return give_up(report.error().message);
        // A report with no files and a reason for that knows nothing of them.
        if (report->files.empty() && !report->audited && !report->not_checked.empty())
            return give_up(report->not_checked.back().reason);
        spdlog::info("audited {} of {} at {}: {} files, {} findings", report->audited ? "part" : "all",
                     context_.repository.full_name, head, report->files.size(), report->findings.size());
        return end(
            [&](auto& transaction) { storage::save_audit(transaction, id_, audit_of(*report, inputs)); },
            true);
    }

private:
    checks::Result<checks::Report> audit(const checks::Request& request) {
        const storage::Repository& repository = context_.repository;
        const auto access = context_.client.git_access(repository.full_name);
        if (!access)
            return checks::fail(Failure::Kind::Passing, "git.fetch-failed",
                                {{"detail", access.error().message}});
        return judge_.judge({.repository_id = id_,
                             .repository = repository.full_name,
                             .source = {.url = access->url,
                                        .token = access->token,
                                        .base_branch = repository.default_branch,
                                        .head_branch = repository.default_branch},
                             .request = request},
                            {.stop = context_.stop, .token = [&] {
                                 return context_.client.git_access(repository.full_name).value_or({}).token;
                             }});
    }

    Outcome give_up(const checks::Message& reason) {
        return end(
            [&](auto& transaction) {
                storage::save_watch_trouble(transaction, id_, checks::serialise(reason));
            },
            false);
    }

    Outcome end(const std::function<void(storage::Transaction&)>& save, bool audited) {
        context_.database.write([&](storage::Transaction& transaction) {
            save(transaction);
            campaign::follow_audit(transaction, context_, requests_, audited);
        });
        return {};
    }

    worker::Context& context_;
    worker::Judge& judge_;
    storage::Id id_;
    storage::Watch last_;
    std::vector<storage::RowRequest> requests_;
};

}  // namespace

Outcome look(worker::Context& context, worker::Judge& judge) {
    Look one(context, judge);
    return github::get_branch_head(context.client, context.repository.full_name,
                                   context.repository.default_branch)
        .and_then([&](const std::string& head) {
            return context.configuration().and_then(
                [&](const worker::Configuration* config) { return one.run(*config, head); });
        });
}

}  // namespace docent::watch
