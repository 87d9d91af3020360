#include "service/github/readers.hpp"

#include <absl/strings/escaping.h>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/url.hpp"

namespace docent::github {
namespace {

using nlohmann::json;
using webhooks::field;
using webhooks::id_field;
using webhooks::text_field;

template <typename T>
Result<std::vector<T>> list_as(const Client& client, T (*read)(const json&), const std::string& path,
                               std::string_view key = {}) {
    std::vector<T> items;
    const auto done = client.for_each(path, key, [&](const json& item) {
        items.push_back(read(item));
        return true;
    });
    if (!done) return std::unexpected(done.error());
    return items;
}

std::string_view name_of(StateFilter state) {
    if (state == StateFilter::all) return "all";
    return state == StateFilter::open ? "open" : "closed";
}

PullFile read_pull_file(const json& file) {
    PullFile read{.path = text_field(file, "filename"),
                  .previous_path = text_field(file, "previous_filename"),
                  .status = text_field(file, "status")};
    if (field(file, "patch").is_string()) read.patch = text_field(file, "patch");
    return read;
}

Artifact read_artifact(const json& artifact) {
    return {.id = id_field(artifact, "id"),
            .name = text_field(artifact, "name"),
            .bytes = id_field(artifact, "size_in_bytes"),
            .expired = webhooks::flag_field(artifact, "expired"),
            .created_at = webhooks::time_field(artifact, "created_at").value_or(webhooks::Time{})};
}

std::string from_time(const std::string& target, webhooks::Time since) {
    return since == webhooks::Time()
               ? target
               : with_parameter(target, fmt::format("since={:%FT%TZ}", since - kClockSlack));
}

}  // namespace

Result<Repository> get_repository(const Client& client, std::string_view repository) {
    return client.get(fmt::format("/repos/{}", repository)).transform(webhooks::read_repository);
}

Result<std::vector<Repository>> list_repositories(const Client& client) {
    return list_as(client, webhooks::read_repository, "/installation/repositories", "repositories");
}

Result<std::string> get_branch_head(const Client& client, std::string_view repository,
                                    std::string_view branch) {
    return client.get(fmt::format("/repos/{}/git/ref/heads/{}", repository, encode_path(branch)))
        .transform([](const json& ref) { return webhooks::commit_field(field(ref, "object"), "sha"); });
}

Result<bool> is_protected(const Client& client, std::string_view repository, std::string_view branch) {
    const auto reply = client.get(fmt::format("/repos/{}/branches/{}", repository, encode_path(branch)));
    if (!reply && reply.error().not_found()) return false;
    return reply.transform([](const json& found) { return webhooks::flag_field(found, "protected"); });
}

Result<std::optional<std::string>> get_file(const Client& client, std::string_view repository,
                                            std::string_view path, std::string_view ref) {
    const std::string target = fmt::format("/repos/{}/contents/{}", repository, encode_path(path));
    const auto file = client.get(ref.empty() ? target : with_parameter(target, "ref=" + encode(ref)));
    if (!file && file.error().not_found()) return std::nullopt;
    if (!file) return std::unexpected(file.error());

    std::string content;
    if (text_field(*file, "encoding") != "base64" ||
        !absl::Base64Unescape(text_field(*file, "content"), &content)) {
        return std::unexpected(
            Error{.message = fmt::format("{} is not a regular file of at most 1 MB", path)});
    }
    return content;
}

Result<PullRequest> get_pull(const Client& client, std::string_view repository, int number) {
    return client.get(fmt::format("/repos/{}/pulls/{}", repository, number)).transform(webhooks::read_pull);
}

Result<std::vector<PullRequest>> list_pulls(const Client& client, std::string_view repository,
                                            StateFilter state) {
    return list_as(client, webhooks::read_pull,
                   fmt::format("/repos/{}/pulls?state={}", repository, name_of(state)));
}

Result<std::vector<PullFile>> list_pull_files(const Client& client, std::string_view repository, int number) {
    return list_as(client, read_pull_file, fmt::format("/repos/{}/pulls/{}/files", repository, number));
}

Result<std::vector<PullFile>> find_pull_files(const Client& client, std::string_view repository, int number,
                                              const std::set<std::string>& paths) {
    std::vector<PullFile> found;
    const auto keep_wanted = [&](const json& file) {
        if (paths.contains(text_field(file, "filename"))) found.push_back(read_pull_file(file));
        return found.size() < paths.size();
    };
    return client.for_each(fmt::format("/repos/{}/pulls/{}/files", repository, number), {}, keep_wanted)
        .transform([&] { return std::move(found); });
}

Result<std::vector<Review>> list_reviews(const Client& client, std::string_view repository, int number) {
    return list_as(client, webhooks::read_review,
                   fmt::format("/repos/{}/pulls/{}/reviews", repository, number));
}

Result<std::vector<ReviewComment>> list_review_comments(const Client& client, std::string_view repository,
                                                        int number, webhooks::Time since) {
    return list_as(client, webhooks::read_review_comment,
                   from_time(fmt::format("/repos/{}/pulls/{}/comments", repository, number), since));
}

Result<Review> get_review(const Client& client, std::string_view repository, int number, std::int64_t id) {
    return client.get(fmt::format("/repos/{}/pulls/{}/reviews/{}", repository, number, id))
        .transform(webhooks::read_review);
}

Result<ReviewComment> get_review_comment(const Client& client, std::string_view repository, std::int64_t id) {
    return client.get(fmt::format("/repos/{}/pulls/comments/{}", repository, id))
        .transform(webhooks::read_review_comment);
}

Result<std::vector<ReviewComment>> list_comments_of_review(const Client& client, std::string_view repository,
                                                           int number, std::int64_t review) {
    return list_as(client, webhooks::read_review_comment,
                   fmt::format("/repos/{}/pulls/{}/reviews/{}/comments", repository, number, review));
}

Result<std::vector<CheckRun>> list_check_runs(const Client& client, std::string_view repository,
                                              std::string_view commit) {
    return list_as(client, webhooks::read_check_run,
                   fmt::format("/repos/{}/commits/{}/check-runs?filter=all", repository, encode(commit)),
                   "check_runs");
}

Result<std::vector<WorkflowRun>> list_pull_runs(const Client& client, std::string_view repository,
                                                std::string_view commit) {
    return list_as(client, webhooks::read_workflow_run,
                   fmt::format("/repos/{}/actions/runs?event=pull_request&head_sha={}", repository, commit),
                   "workflow_runs");
}

Result<std::vector<Artifact>> list_artifacts(const Client& client, std::string_view repository,
                                             std::int64_t run) {
    return list_as(client, read_artifact, fmt::format("/repos/{}/actions/runs/{}/artifacts", repository, run),
                   "artifacts");
}

Result<std::string> download_artifact(const Client& client, std::string_view repository, std::int64_t id,
                                      std::size_t max_bytes) {
    return client.download(fmt::format("/repos/{}/actions/artifacts/{}/zip", repository, id), max_bytes);
}

Result<Issue> get_issue(const Client& client, std::string_view repository, int number) {
    return client.get(fmt::format("/repos/{}/issues/{}", repository, number)).transform(webhooks::read_issue);
}

Result<std::vector<Issue>> list_issues(const Client& client, std::string_view repository, StateFilter state,
                                       std::string_view creator) {
    const std::string target = fmt::format("/repos/{}/issues?state={}", repository, name_of(state));
    return list_as(client, webhooks::read_issue,
                   creator.empty() ? target : with_parameter(target, "creator=" + encode(creator)));
}

Result<std::vector<Comment>> list_comments(const Client& client, std::string_view repository, int number,
                                           webhooks::Time since) {
    return list_as(client, webhooks::read_comment,
                   from_time(fmt::format("/repos/{}/issues/{}/comments", repository, number), since));
}

Result<Comment> get_comment(const Client& client, std::string_view repository, std::int64_t id) {
    return client.get(fmt::format("/repos/{}/issues/comments/{}", repository, id))
        .transform(webhooks::read_comment);
}

Result<Permission> get_permission(const Client& client, std::string_view repository, std::string_view login) {
    const auto reply =
        client.get(fmt::format("/repos/{}/collaborators/{}/permission", repository, encode(login)));
    if (!reply && reply.error().not_found()) return Permission::none;
    if (!reply) return std::unexpected(reply.error());
    const std::string level = text_field(*reply, "permission");
    if (level == "admin") return Permission::admin;
    if (level == "write") return Permission::write;
    return level == "read" ? Permission::read : Permission::none;
}

Result<std::optional<User>> get_user(const Client& client, std::string_view login) {
    const auto user = client.get("/users/" + encode(login));
    if (!user && user.error().not_found()) return std::nullopt;
    if (!user) return std::unexpected(user.error());
    return webhooks::read_user(*user);
}

}  // namespace docent::github
