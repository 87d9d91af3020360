#include "service/review/turn.hpp"

#include <algorithm>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "service/github/readers.hpp"
#include "service/github/url.hpp"
#include "storage/dashboard.hpp"

namespace docent::review {
namespace {

/// Empty for no label, and nothing while the head's check has not ended.
std::optional<std::string> label_of_turn(storage::PullSummary pull, const config::TurnLabels& labels) {
    if (pull.state != "open") return "";
    pull.blockers.clear();  // They have no label.
    // A run that fails because docent could not check is no work for the author.
    if (pull.check == "failure" &&
        !std::ranges::contains(pull.findings, "error", &storage::OpenFinding::severity))
        pull.check = "neutral";
    const std::string_view turn = storage::waits_for(pull);
    if (turn == "docent") return std::nullopt;
    if (turn == "author") return labels.author;
    return pull.approved ? labels.approved : labels.reviewer;
}

}  // namespace

void show_turn(storage::Transaction& transaction, storage::Thread pull, const config::TurnLabels& labels) {
    if (labels == config::TurnLabels{}) return;
    const auto label =
        storage::pull_summary(transaction, pull).and_then([&](const storage::PullSummary& summary) {
            return label_of_turn(summary, labels);
        });
    if (!label) return;
    const nlohmann::json wish{{"label", *label},
                              {"among", {labels.author, labels.reviewer, labels.approved}}};
    storage::enqueue(transaction, {.kind = std::string(kTurnJob),
                                   .thread = pull,
                                   .payload = checks::json_text(wish),
                                   .repeat = storage::Repeat::IfChanged,
                                   .priority = storage::Priority::Background});
}

worker::Outcome send_turn_label(worker::Context& context, const storage::Job& job) {
    const nlohmann::json wish = nlohmann::json::parse(job.payload);
    const std::string wanted = wish.at("label");
    const std::vector<std::string> among = wish.at("among");
    const auto issue = github::get_issue(context.client, context.repository.full_name, job.thread.number);
    if (!issue) return std::unexpected(issue.error());

    const std::string path = fmt::format("/issues/{}/labels", job.thread.number);
    bool lacking = !wanted.empty();
    for (const std::string& label : issue->labels) {
        // GitHub takes a label's name in any case.
        const auto is_it = [&](const std::string& name) { return absl::EqualsIgnoreCase(name, label); };
        if (is_it(wanted)) {
            lacking = false;
        } else if (std::ranges::any_of(among, is_it)) {
            const worker::Outcome removed =
                context.send("DELETE", path + "/" + github::encode(label), nullptr);
            if (!removed && !removed.error().not_found()) return removed;
        }
    }
    return lacking ? context.send("POST", path, {{"labels", nlohmann::json::array({wanted})}})
                   : worker::Outcome{};
}

}  // namespace docent::review
