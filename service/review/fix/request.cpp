#include "service/review/fix/request.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "service/github/readers.hpp"
#include "service/review/comment.hpp"
#include "service/review/replies.hpp"
#include "service/review/resolving.hpp"

namespace docent::review::fix {

void to_json(nlohmann::json& json, const Request& request) {
    json = {{"key", request.key},
            {"asker", request.asker.id},
            {"login", request.asker.login},
            {"head", request.head},
            {"finding", request.finding},
            {"thread", request.thread},
            {"at", request.at.time_since_epoch().count()}};
}

void from_json(const nlohmann::json& json, Request& request) {
    request = {.key = json.at("key"),
               .asker = {.id = json.at("asker"), .login = json.at("login")},
               .head = json.at("head"),
               .finding = json.at("finding"),
               .thread = json.at("thread"),
               .at = storage::Time(storage::Duration(json.at("at").get<std::int64_t>()))};
}

void submit(storage::Transaction& transaction, storage::Thread pull, const Request& request,
            storage::Repeat repeat) {
    storage::enqueue(transaction, {.queue = storage::Queue::Check,
                                   .kind = std::string(kTrialJob),
                                   .thread = pull,
                                   .key = request.key,
                                   .payload = checks::json_text<nlohmann::json>(request),
                                   .repeat = repeat});
}

void answer(storage::Transaction& transaction, storage::Thread pull, const Request& request,
            const checks::Message& message, const std::string& appendix) {
    const Languages languages = worker::saved_configuration(transaction, pull.repository_id).languages;
    const std::string said = fmt::format("@{} {}", request.asker.login,
                                         messages::markdown(with_short_excerpts(message), languages));
    post_answer(transaction,
                {.thread = pull,
                 .key = request.answer_key(),
                 .body = paragraphs({said, appendix}),
                 .priority = storage::Priority::Interactive,
                 .since = request.at},
                request.thread);
}

github::Result<std::optional<checks::Message>> obstacle_to(worker::Context& context,
                                                           const webhooks::PullRequest& pull,
                                                           const storage::Person& asker) {
    using checks::Message;
    const webhooks::Branch& branch = pull.head;
    const bool from_fork = branch.repository_id != context.repository.id;
    if (!pull.open) return Message{"fix.closed"};
    if (branch.repository_id == 0) return Message{"fix.fork_deleted"};
    if (from_fork && branch.owned_by_organisation) return Message{"fix.organisation_fork"};

    // Anyone can open a pull request from a branch that is not theirs.
    if (!from_fork || asker.id != branch.owner_id) {
        const auto permission =
            github::get_permission(context.client, context.repository.full_name, asker.login);
        if (!permission) return std::unexpected(permission.error());
        if (*permission < github::Permission::write) return Message{"fix.not_your_branch"};
    }
    if (from_fork && !pull.maintainer_can_modify) return Message{"fix.edits_not_allowed"};

    const auto allowed = may_write_contents(context);
    if (!allowed) return std::unexpected(allowed.error());
    if (!*allowed) return Message{"fix.no_permission"};
    // The App may be exempt from a rule that holds for the person.
    return github::is_protected(context.client, branch.repository, branch.ref).transform([](bool guarded) {
        return guarded ? std::optional(Message{"fix.protected"}) : std::nullopt;
    });
}

}  // namespace docent::review::fix
