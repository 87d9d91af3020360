#include "webhooks/resources.hpp"

#include <absl/strings/ascii.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace docent::webhooks {
namespace {

Branch read_branch(const nlohmann::json& json) {
    const auto& repository = field(json, "repo");
    const auto& owner = field(repository, "owner");
    return {.ref = text_field(json, "ref"),
            .sha = commit_field(json, "sha"),
            .repository_id = id_field(repository, "id"),
            .repository = read_repository(repository).full_name,
            .owner_id = id_field(owner, "id"),
            .owned_by_organisation = text_field(owner, "type") == "Organization"};
}

std::vector<int> pull_numbers(const nlohmann::json& check) {
    std::vector<int> numbers;
    for (const auto& pull : array_field(check, "pull_requests")) {
        if (const int number = int_field(pull, "number"); number > 0) numbers.push_back(number);
    }
    return numbers;
}

/// The name goes into URLs, so it must be two plain path segments.
bool is_repository_name(std::string_view name) {
    static const RE2 kName(R"([\w.-]+/[\w.-]+)");
    static const RE2 kDotSegment(R"((^|/)\.\.?(/|$))");
    return RE2::FullMatch(name, kName) && !RE2::PartialMatch(name, kDotSegment);
}

}  // namespace

User read_user(const nlohmann::json& json) {
    const std::string login = text_field(json, "login");
    if (login.empty()) return {.login = "ghost"};
    return {.id = id_field(json, "id"),
            .login = login,
            .is_bot = text_field(json, "type") == "Bot" || login.ends_with("[bot]")};
}

Repository read_repository(const nlohmann::json& json) {
    std::string name = text_field(json, "full_name");
    if (!is_repository_name(name)) name.clear();
    return {.id = id_field(json, "id"),
            .full_name = name,
            .owner = name.substr(0, name.find('/')),
            .default_branch = text_field(json, "default_branch"),
            .is_private = field(json, "private") != false,
            .archived = flag_field(json, "archived")};
}

Issue read_issue(const nlohmann::json& json) {
    Issue issue{.number = int_field(json, "number"),
                .title = text_field(json, "title"),
                .body = text_field(json, "body"),
                .author = read_user(field(json, "user")),
                .author_association = text_field(json, "author_association"),
                .open = text_field(json, "state") == "open",
                .is_pull = field(json, "pull_request").is_object(),
                .created_at = time_field(json, "created_at").value_or(Time()),
                .updated_at = time_field(json, "updated_at").value_or(Time()),
                .closed_at = time_field(json, "closed_at")};
    for (const auto& label : array_field(json, "labels")) {
        std::string name = label.is_string() ? label.get<std::string>() : text_field(label, "name");
        if (!name.empty()) issue.labels.push_back(std::move(name));
    }
    return issue;
}

PullRequest read_pull(const nlohmann::json& json) {
    PullRequest pull{read_issue(json)};
    pull.is_pull = true;
    pull.base = read_branch(field(json, "base"));
    pull.head = read_branch(field(json, "head"));
    pull.draft = flag_field(json, "draft");
    pull.merged_at = time_field(json, "merged_at");
    pull.changed_files = int_field(json, "changed_files");
    pull.maintainer_can_modify = flag_field(json, "maintainer_can_modify");
    return pull;
}

Comment read_comment(const nlohmann::json& json) {
    return {.id = id_field(json, "id"),
            .author = read_user(field(json, "user")),
            .body = text_field(json, "body"),
            .created_at = time_field(json, "created_at").value_or(Time()),
            .updated_at = time_field(json, "updated_at").value_or(Time())};
}

ReviewComment read_review_comment(const nlohmann::json& json) {
    return {read_comment(json), id_field(json, "pull_request_review_id"), id_field(json, "in_reply_to_id"),
            text_field(json, "path"), int_field(json, "line")};
}

Review read_review(const nlohmann::json& json) {
    return {.id = id_field(json, "id"),
            .author = read_user(field(json, "user")),
            .body = text_field(json, "body"),
            // Deliveries say "approved" and the API "APPROVED".
            .state = absl::AsciiStrToLower(text_field(json, "state")),
            .commit = commit_field(json, "commit_id"),
            .submitted_at = time_field(json, "submitted_at"),
            .node_id = text_field(json, "node_id")};
}

CheckRun read_check_run(const nlohmann::json& json) {
    return {.id = id_field(json, "id"),
            .app_id = id_field(field(json, "app"), "id"),
            .name = text_field(json, "name"),
            .head_sha = commit_field(json, "head_sha"),
            .external_id = text_field(json, "external_id"),
            .status = text_field(json, "status"),
            .conclusion = text_field(json, "conclusion"),
            .pulls = pull_numbers(json)};
}

CheckSuite read_check_suite(const nlohmann::json& json) {
    return {.app_id = id_field(field(json, "app"), "id"),
            .head_sha = commit_field(json, "head_sha"),
            .pulls = pull_numbers(json)};
}

WorkflowRun read_workflow_run(const nlohmann::json& json) {
    // The description's example has it as "owner/name/PATH@main".
    static const RE2 kPath(R"(^(?:[^/]+/[^/]+/)??(\.github/workflows/[^/]+\.ya?ml)(?:@|$))");
    WorkflowRun run{
        .id = id_field(json, "id"),
        .attempt = int_field(json, "run_attempt"),
        .event = text_field(json, "event"),
        .head = {.ref = text_field(json, "head_branch"),
                 .sha = commit_field(json, "head_sha"),
                 .repository_id = id_field(field(json, "head_repository"), "id")},
        .status = text_field(json, "status"),
        .conclusion = text_field(json, "conclusion"),
        .url = text_field(json, "html_url"),
        .started_at =
            time_field(json, "run_started_at").value_or(time_field(json, "created_at").value_or(Time{}))};
    RE2::PartialMatch(text_field(json, "path"), kPath, &run.path);
    return run;
}

Installation read_installation(const nlohmann::json& json) {
    const auto& account = field(json, "account");
    return {.id = id_field(json, "id"),
            .account = text_field(account, account.contains("login") ? "login" : "slug"),
            .suspended = !field(json, "suspended_at").is_null()};
}

}  // namespace docent::webhooks
