#include "service/review/welcome.hpp"

#include <absl/strings/str_join.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/readers.hpp"
#include "service/github/url.hpp"
#include "service/review/comment.hpp"
#include "service/worker/outbox.hpp"
#include "storage/people.hpp"

namespace docent::review {
namespace {

using When = config::Welcome::When;
using worker::Outcome;

bool opened_by_a_person(const worker::PullUpdate& update) {
    return update.event.action == "opened" && update.pull.author.id != 0 && !update.pull.author.is_bot;
}

/// `author_association` often calls a newcomer NONE, and an old hand too, so their pull requests are listed.
github::Result<bool> is_first_pull(worker::Context& context, const webhooks::PullRequest& pull) {
    const bool greeted = context.database.read([&](const storage::Transaction& transaction) {
        return storage::was_greeted(transaction, context.repository.id, pull.author.id);
    });
    if (greeted) {
        return false;
    }
    bool first = true;
    const std::string path = context.api_path(
        fmt::format("/issues?creator={}&state=all&direction=asc", github::encode(pull.author.login)));
    return context.client
        .for_each(path, {},
                  [&](const nlohmann::json& item) {
                      const webhooks::Issue issue = webhooks::read_issue(item);
                      first = !issue.is_pull || issue.number >= pull.number;
                      return first && issue.number < pull.number;
                  })
        .transform([&] { return first; });
}

std::string links_in(const std::string& language, const config::Welcome& welcome) {
    return absl::StrJoin(welcome.links, "\n", [&](std::string* out, const config::WelcomeLink& link) {
        *out += fmt::format("- [{}]({})", messages::escaped(link.title.in(language)),
                            messages::link_target(link.url.in(language)));
    });
}

}  // namespace

std::string welcome_body(const std::string& login, bool first_pull, const config::RepositoryConfig& config) {
    const checks::Message greeting{.key = first_pull ? "welcome.first" : "welcome.again",
                                   .args = {{"user", login}}};
    std::vector<std::string> parts;
    for (const std::string& language : config.languages) {
        parts.push_back(messages::markdown(greeting, {language}));
        parts.push_back(messages::markdown({.key = "welcome.what_happens"}, {language}));
        // What the repository wrote for every language is shown once, after the last.
        for (std::string own : {config.welcome.text.in(language), links_in(language, config.welcome)}) {
            std::erase(parts, own);
            parts.push_back(std::move(own));
        }
    }
    return paragraphs(std::move(parts));
}

Outcome welcome_author(worker::Context& context, const worker::PullUpdate& update) {
    const webhooks::PullRequest& pull = update.pull;
    if (!opened_by_a_person(update) || !pull.open) {
        return {};
    }
    return context.configuration().and_then([&](const worker::Configuration* config) -> Outcome {
        if (config->welcome.when == When::Never) {
            return {};
        }
        return is_first_pull(context, pull).transform([&](bool first) {
            if (!first && config->welcome.when == When::First) {
                return;
            }
            context.database.write([&](storage::Transaction& transaction) {
                storage::mark_greeted(transaction, context.repository.id, pull.author.id);
                worker::post_comment(transaction, {.thread = context.thread(pull.number),
                                                   .key = "welcome",
                                                   .body = welcome_body(pull.author.login, first, *config)});
            });
        });
    });
}

Outcome label_outsider(worker::Context& context, const worker::PullUpdate& update) {
    if (!opened_by_a_person(update)) {
        return {};
    }
    return context.configuration().and_then([&](const worker::Configuration* config) -> Outcome {
        if (config->outsider_label.empty()) {
            return {};
        }
        return github::get_permission(context.client, context.repository.full_name, update.pull.author.login)
            .transform([&](github::Permission permission) {
                if (permission < github::Permission::write) {
                    context.database.write([&](storage::Transaction& transaction) {
                        worker::add_labels(transaction, context.thread(update.pull.number),
                                           {config->outsider_label});
                    });
                }
            });
    });
}

}  // namespace docent::review
