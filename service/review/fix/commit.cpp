#include "service/review/fix/commit.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "checks/model/json_text.hpp"
#include "service/github/graphql.hpp"
#include "service/worker/retries.hpp"
#include "storage/fix_commits.hpp"

namespace docent::review::fix {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckedCommit, request, parent, tree, description, files, fixes,
                                   if_refused, left_out)

namespace {

/// GitHub can list a commit a moment after it has moved the branch.
constexpr int kLooksForOwnCommit = 3;

class Delivery {
public:
    Delivery(worker::Context& context, const storage::Job& job)
        : context_(context), job_(job), commit_(nlohmann::json::parse(job.payload).get<CheckedCommit>()) {}

    worker::Outcome run() {
        const auto pull = context_.read_pull(job_.thread.number);
        if (!pull) return std::unexpected(pull.error());
        if (pull->head.sha != commit_.parent) return after_move(*pull);
        const auto obstacle = obstacle_to(context_, *pull, commit_.request.asker);
        if (!obstacle) return std::unexpected(obstacle.error());
        if (*obstacle) return refuse(**obstacle);

        const auto made = github::commit_on_branch(context_.client, {.repository = pull->head.repository,
                                                                     .branch = pull->head.ref,
                                                                     .parent = commit_.parent,
                                                                     .headline = "Apply docent's fixes",
                                                                     .body = commit_.description,
                                                                     .files = commit_.files});
        if (made) return announce(*pull, *made);
        const github::Error& error = made.error();
        if (error.status == github::kBranchMoved) return worker::passing_error(error.message);
        if (error.kind != github::Error::Kind::permanent) return std::unexpected(error);
        spdlog::warn("the fixes were not committed: {}", error.message);
        return refuse({"fix.refused"});
    }

    worker::Outcome refuse(const checks::Message& reason) {
        context_.database.write([&](storage::Transaction& transaction) {
            answer(transaction, job_.thread, commit_.request, reason, commit_.if_refused);
        });
        return {};
    }

private:
    /// It was this job before it was cut off, another request, or a person.
    worker::Outcome after_move(const webhooks::PullRequest& pull) {
        const auto commits =
            github::list_last_commits(context_.client, context_.repository.full_name, pull.number);
        if (!commits) return std::unexpected(commits.error());
        const auto own = std::ranges::find_if(*commits, [&](const github::Commit& commit) {
            return commit.first_parent == commit_.parent && commit.tree == commit_.tree;
        });
        if (own != commits->end()) return announce(pull, own->id);
        if (!std::ranges::contains(*commits, pull.head.sha, &github::Commit::id) &&
            job_.failures < kLooksForOwnCommit)
            return worker::passing_error("GitHub does not list the newest commit yet");
        const bool tried_again = context_.database.write([&](storage::Transaction& transaction) {
            if (!storage::only_fixed_since(transaction, job_.thread, commit_.parent, pull.head.sha))
                return false;
            submit(transaction, job_.thread, commit_.request, storage::Repeat::Always);
            return true;
        });
        return tried_again ? worker::Outcome{} : refuse({"fix.newer_head"});
    }

    worker::Outcome announce(const webhooks::PullRequest& pull, const std::string& id) {
        context_.database.write([&](storage::Transaction& transaction) {
            // Of two requests for the same commit, one is answered.
            if (!storage::save_fix_commit(transaction, job_.thread, id, commit_.parent)) return;
            answer(
                transaction, job_.thread, commit_.request,
                {"fix.committed",
                 {{"commit", id}, {"count", std::to_string(commit_.fixes)}, {"author", pull.author.login}}},
                commit_.left_out);
        });
        return {};
    }

    worker::Context& context_;
    const storage::Job& job_;
    CheckedCommit commit_;
};

}  // namespace

void request_commit(storage::Transaction& transaction, storage::Thread pull, const CheckedCommit& commit) {
    storage::enqueue(transaction, {.kind = std::string(kCommitJob),
                                   .thread = pull,
                                   .key = commit.request.key + ":" + commit.parent,
                                   .payload = checks::json_text<nlohmann::json>(commit),
                                   .repeat = storage::Repeat::Never,
                                   .result = true});
}

worker::Outcome send_commit(worker::Context& context, const storage::Job& job) {
    Delivery delivery(context, job);
    worker::Outcome outcome = worker::catching([&] { return delivery.run(); });
    if (worker::is_given_up(job, outcome, context.stop)) std::ignore = delivery.refuse({"fix.gave_up"});
    return outcome;
}

}  // namespace docent::review::fix
