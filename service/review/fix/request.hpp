// Someone's request that docent commit its fixes, and the answers that it can get.
//
// A check worker makes the commit in the mirror and checks it (trial.hpp); the outbox then makes the same
// commit on GitHub (commit.hpp).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "service/worker/context.hpp"
#include "storage/people.hpp"
#include "webhooks/resources.hpp"

namespace docent::review::fix {

inline constexpr std::string_view kTrialJob = "fix";

struct Request {
    std::string key;  ///< Tells it from the pull request's other requests.
    storage::Person asker;
    std::string head;        ///< The commit whose findings they saw.
    std::string finding;     ///< An id; empty for all.
    storage::Id thread = 0;  ///< The review thread that it was made in, if any.
    storage::Time at;        ///< When it was made, if that is known.

    [[nodiscard]] std::string answer_key() const { return "fix:" + key; }
};

void to_json(nlohmann::json& json, const Request& request);
void from_json(const nlohmann::json& json, Request& request);

void submit(storage::Transaction& transaction, storage::Thread pull, const Request& request,
            storage::Repeat repeat = storage::Repeat::Never);

/// A request gets one answer. `appendix` is Markdown.
void answer(storage::Transaction& transaction, storage::Thread pull, const Request& request,
            const checks::Message& message, const std::string& appendix = {});

/// Why docent may not push to the pull request's branch for this person, whatever its head.
[[nodiscard]] github::Result<std::optional<checks::Message>> obstacle_to(worker::Context& context,
                                                                         const webhooks::PullRequest& pull,
                                                                         const storage::Person& asker);

}  // namespace docent::review::fix
