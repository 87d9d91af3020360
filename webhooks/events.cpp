#include "webhooks/events.hpp"

#include <charconv>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace docent::webhooks {
namespace {

using nlohmann::json;
/// The error is the name of the field that the event cannot do without.
using Detail = std::expected<decltype(Event::detail), std::string_view>;

std::string form_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view digits = text.substr(at + 1, 2);
        unsigned char byte = 0;
        if (text[at] == '%' &&
            std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.begin() + 2) {
            decoded += static_cast<char>(byte);
            at += 2;
        } else {
            decoded += text[at] == '+' ? ' ' : text[at];
        }
    }
    return decoded;
}

std::expected<json, std::string> payload_in(std::string_view body) {
    constexpr std::string_view kFormField = "payload=";
    if (!body.starts_with(kFormField)) return parse_json(body);
    body.remove_prefix(kFormField.size());
    return parse_json(form_decoded(body.substr(0, body.find('&'))));
}

Changes read_changes(const json& payload) {
    const json& changes = field(payload, "changes");
    const auto previous = [&](std::string_view key) -> std::optional<std::string> {
        if (!field(changes, key).is_object()) return std::nullopt;
        return text_field(field(changes, key), "from");
    };
    return {.title = previous("title"), .body = previous("body"), .base = field(changes, "base").is_object()};
}

Detail pull_request_event(const json& payload) {
    PullRequestEvent event{read_pull(field(payload, "pull_request")), read_changes(payload)};
    if (event.pull.number <= 0) return std::unexpected("pull_request.number");
    return event;
}

Detail review_event(const json& payload) {
    ReviewEvent event{read_pull(field(payload, "pull_request")), read_review(field(payload, "review")),
                      read_changes(payload)};
    if (event.pull.number <= 0) return std::unexpected("pull_request.number");
    return event;
}

Detail review_comment_event(const json& payload) {
    ReviewCommentEvent event{read_pull(field(payload, "pull_request")),
                             read_review_comment(field(payload, "comment")), read_changes(payload)};
    if (event.pull.number <= 0) return std::unexpected("pull_request.number");
    if (event.comment.id <= 0) return std::unexpected("comment.id");
    return event;
}

Detail merge_group_event(const json& payload) {
    static const RE2 kNumber(R"(/pr-(\d{1,9})-[0-9a-f]+$)");
    const json& group = field(payload, "merge_group");
    MergeGroupEvent event{commit_field(group, "head_sha"), commit_field(group, "base_sha"),
                          text_field(group, "head_ref")};
    if (event.head_sha.empty()) return std::unexpected("merge_group.head_sha");
    if (event.base_sha.empty()) return std::unexpected("merge_group.base_sha");
    if (constexpr std::string_view kHeads = "refs/heads/"; event.branch.starts_with(kHeads))
        event.branch.erase(0, kHeads.size());
    RE2::PartialMatch(event.branch, kNumber, &event.number);
    return event;
}

Detail issue_event(const json& payload) {
    IssueEvent event{read_issue(field(payload, "issue")), read_changes(payload)};
    if (event.issue.number <= 0) return std::unexpected("issue.number");
    return event;
}

Detail comment_event(const json& payload) {
    CommentEvent event{read_issue(field(payload, "issue")), read_comment(field(payload, "comment")),
                       read_changes(payload)};
    if (event.issue.number <= 0) return std::unexpected("issue.number");
    if (event.comment.id <= 0) return std::unexpected("comment.id");
    return event;
}

Detail check_run_event(const json& payload) {
    CheckRunEvent event{read_check_run(field(payload, "check_run")),
                        text_field(field(payload, "requested_action"), "identifier")};
    if (event.run.head_sha.empty()) return std::unexpected("check_run.head_sha");
    return event;
}

Detail check_suite_event(const json& payload) {
    CheckSuiteEvent event{read_check_suite(field(payload, "check_suite"))};
    if (event.head_sha.empty()) return std::unexpected("check_suite.head_sha");
    return event;
}

Detail workflow_run_event(const json& payload) {
    WorkflowRunEvent event{read_workflow_run(field(payload, "workflow_run"))};
    if (event.head.sha.empty()) return std::unexpected("workflow_run.head_sha");
    return event;
}

Detail push_event(const json& payload) {
    PushEvent event{text_field(payload, "ref"), commit_field(payload, "after"),
                    flag_field(payload, "deleted")};
    if (event.ref.empty()) return std::unexpected("ref");
    return event;
}

Detail repository_event(const json& /*payload*/) {
    return RepositoryEvent{};
}

std::optional<Repository> repository_in(const json& description) {
    Repository repository = read_repository(description);
    if (repository.id <= 0 || repository.full_name.empty()) return std::nullopt;
    return repository;
}

Detail installation_event(const json& payload) {
    InstallationEvent event{read_installation(field(payload, "installation"))};
    if (event.installation.id <= 0) return std::unexpected("installation.id");
    const auto collect = [&](std::string_view key, std::vector<Repository>& into) {
        for (const json& description : array_field(payload, key)) {
            if (auto repository = repository_in(description)) into.push_back(std::move(*repository));
        }
    };
    collect("repositories_added", event.added);
    collect("repositories_removed", event.removed);
    const std::string action = text_field(payload, "action");
    if (action == "created") collect("repositories", event.added);
    if (action == "deleted") collect("repositories", event.removed);
    return event;
}

const std::map<std::string_view, Detail (*)(const json&)> kReaders{
    {"check_run", check_run_event},
    {"check_suite", check_suite_event},
    {"installation", installation_event},
    {"installation_repositories", installation_event},
    {"issue_comment", comment_event},
    {"issues", issue_event},
    {"merge_group", merge_group_event},
    {"pull_request", pull_request_event},
    {"pull_request_review", review_event},
    {"pull_request_review_comment", review_comment_event},
    {"push", push_event},
    {"repository", repository_event},
    {"workflow_run", workflow_run_event},
};

Event read_envelope(std::string_view name, const json& payload) {
    const Installation installation = read_installation(field(payload, "installation"));
    const auto repository = repository_in(field(payload, "repository"));
    return {.name = std::string(name),
            .action = text_field(payload, "action"),
            .installation_id = installation.id,
            .owner = repository ? repository->owner : installation.account,
            .repository = repository,
            .sender = read_user(field(payload, "sender"))};
}

}  // namespace

std::expected<Event, std::string> parse_event(std::string_view name, std::string_view body) {
    const auto payload = payload_in(body);
    if (!payload) return std::unexpected(payload.error());
    if (!payload->is_object()) return std::unexpected("the payload is not a JSON object");

    Event event = read_envelope(name, *payload);
    const auto reader = kReaders.find(name);
    if (reader == kReaders.end()) return event;

    Detail detail = reader->second(*payload);
    if (detail && !event.repository && !std::holds_alternative<InstallationEvent>(*detail)) {
        detail = std::unexpected("repository");
    }
    if (!detail) return std::unexpected(fmt::format("the {} event has no valid `{}`", name, detail.error()));
    event.detail = std::move(*detail);
    return event;
}

}  // namespace docent::webhooks
