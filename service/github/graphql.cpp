#include "service/github/graphql.hpp"

#include <algorithm>

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/refusal.hpp"
#include "webhooks/fields.hpp"

namespace docent::github {
namespace {

using nlohmann::json;
using webhooks::array_field;
using webhooks::commit_field;
using webhooks::field;
using webhooks::text_field;

/// More review threads than this many hundred are a cursor that goes in circles.
constexpr int kMaxThreadPages = 100;

/// GraphQL refuses with status 200. This gives the error that REST would have given.
Error graphql_error(const json& error, Error::Kind after_breakdown) {
    static const std::map<std::string, int> statuses{
        {"FORBIDDEN", 403}, {"NOT_FOUND", 404}, {"STALE_DATA", kBranchMoved}};
    const std::string type = text_field(error, "type");
    const std::string words = text_field(error, "message");
    Error result{.status = statuses.contains(type) ? statuses.at(type) : 422,
                 .message = describe({.method = "POST", .target = std::string(kGraphqlPath)},
                                     fmt::format("{} {}", type, words))};
    if (type.starts_with("RATE_LIMIT") || words.contains("was submitted too quickly")) {
        result.kind = Error::Kind::retry;
        result.retry_after = std::chrono::minutes(1);
    } else if (type == "INTERNAL" || type == "SERVICE_UNAVAILABLE" ||
               words.starts_with("Something went wrong")) {
        result.kind = after_breakdown;
        result.status = 502;
    }
    return result;
}

Result<json> data_of(const Result<json>& reply, Error::Kind after_breakdown) {
    if (!reply) return reply;
    if (const json& errors = array_field(*reply, "errors"); !errors.empty())
        return std::unexpected(graphql_error(errors.front(), after_breakdown));
    if (!field(*reply, "data").is_object())
        return std::unexpected(Error{.kind = after_breakdown, .message = "a GraphQL reply holds no data"});
    return field(*reply, "data");
}

Result<json> mutate(const Client& client, std::string_view mutation, const json& variables) {
    return data_of(client.send("POST", kGraphqlPath, {{"query", mutation}, {"variables", variables}}),
                   Error::Kind::unclear);
}

/// Adds the variables `$owner`, `$name` and `$number`, and gives what is below `pullRequest`.
Result<json> ask_about_pull(const Client& client, std::string_view repository, int number,
                            std::string_view query, json variables) {
    const std::size_t slash = repository.find('/');
    variables.update(
        {{"owner", repository.substr(0, slash)}, {"name", repository.substr(slash + 1)}, {"number", number}});
    return data_of(client.ask(kGraphqlPath, {{"query", query}, {"variables", variables}}), Error::Kind::retry)
        .transform([](const json& data) { return field(field(data, "repository"), "pullRequest"); });
}

json first_node(const json& connection) {
    const json& nodes = array_field(connection, "nodes");
    return nodes.empty() ? json() : nodes.front();
}

}  // namespace

Result<std::vector<ReviewThread>> list_review_threads(const Client& client, std::string_view repository,
                                                      int number) {
    constexpr std::string_view kQuery =
        R"(query($owner: String!, $name: String!, $number: Int!, $after: String) {
      repository(owner: $owner, name: $name) { pullRequest(number: $number) {
        reviewThreads(first: 100, after: $after) {
          pageInfo { hasNextPage endCursor }
          nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } } } } } })";
    std::vector<ReviewThread> threads;
    json after;
    for (int pages = 0; pages < kMaxThreadPages; ++pages) {
        const auto pull = ask_about_pull(client, repository, number, kQuery, {{"after", after}});
        if (!pull) return std::unexpected(pull.error());
        const json& page = field(*pull, "reviewThreads");
        for (const json& node : array_field(page, "nodes")) {
            ReviewThread thread{.node_id = text_field(node, "id"),
                                .resolved = webhooks::flag_field(node, "isResolved")};
            // It comes as text, being too large for GraphQL's integers.
            if (absl::SimpleAtoi(text_field(first_node(field(node, "comments")), "fullDatabaseId"),
                                 &thread.first_comment))
                threads.push_back(std::move(thread));
        }
        if (!webhooks::flag_field(field(page, "pageInfo"), "hasNextPage")) break;
        after = field(field(page, "pageInfo"), "endCursor");
    }
    return threads;
}

Result<void> set_resolved(const Client& client, const std::vector<ReviewThread>& threads) {
    std::string parameters;
    std::string fields;
    json variables = json::object();
    for (const ReviewThread& thread : threads) {
        const std::string name = fmt::format("t{}", variables.size());
        variables[name] = thread.node_id;
        parameters += fmt::format("${}: ID! ", name);
        fields += fmt::format("{0}: {1}ReviewThread(input: {{threadId: ${0}}}) {{ thread {{ id }} }} ", name,
                              thread.resolved ? "resolve" : "unresolve");
    }
    if (threads.empty()) return {};
    return mutate(client, fmt::format("mutation({}) {{ {}}}", parameters, fields), variables)
        .transform([](const json&) {});
}

Result<void> react_to_review(const Client& client, std::string_view node_id, std::string_view content) {
    return mutate(
               client,
               "mutation($input: AddReactionInput!) { addReaction(input: $input) { clientMutationId } }",
               {{"input", {{"subjectId", node_id}, {"content", content == "+1" ? "THUMBS_UP" : "CONFUSED"}}}})
        .transform([](const json&) {});
}

Result<bool> has_reacted_to_review(const Client& client, std::string_view repository, int number,
                                   std::string_view node_id) {
    constexpr std::string_view kQuery = R"(query($owner: String!, $name: String!, $number: Int!) {
      repository(owner: $owner, name: $name) { pullRequest(number: $number) {
        reviews(last: 100) { nodes { id reactionGroups { viewerHasReacted } } } } } })";
    const auto is_own = [](const json& group) { return webhooks::flag_field(group, "viewerHasReacted"); };
    return ask_about_pull(client, repository, number, kQuery, json::object())
        .transform([&](const json& pull) {
            return std::ranges::any_of(array_field(field(pull, "reviews"), "nodes"), [&](const json& review) {
                return text_field(review, "id") == node_id &&
                       std::ranges::any_of(array_field(review, "reactionGroups"), is_own);
            });
        });
}

Result<std::vector<Commit>> list_last_commits(const Client& client, std::string_view repository, int number) {
    constexpr std::string_view kQuery = R"(query($owner: String!, $name: String!, $number: Int!) {
      repository(owner: $owner, name: $name) { pullRequest(number: $number) {
        commits(last: 100) { nodes { commit { oid tree { oid } parents(first: 1) { nodes { oid } } } } } } } })";
    return ask_about_pull(client, repository, number, kQuery, json::object()).transform([](const json& pull) {
        std::vector<Commit> commits;
        for (const json& node : array_field(field(pull, "commits"), "nodes")) {
            const json& commit = field(node, "commit");
            commits.push_back({.id = commit_field(commit, "oid"),
                               .tree = commit_field(field(commit, "tree"), "oid"),
                               .first_parent = commit_field(first_node(field(commit, "parents")), "oid")});
        }
        return commits;
    });
}

Result<std::string> commit_on_branch(const Client& client, const NewCommit& commit) {
    json additions = json::array();
    for (const auto& [path, contents] : commit.files)
        additions.push_back({{"path", path}, {"contents", contents}});
    const json input{
        {"branch", {{"repositoryNameWithOwner", commit.repository}, {"branchName", commit.branch}}},
        {"expectedHeadOid", commit.parent},
        {"message", {{"headline", commit.headline}, {"body", commit.body}}},
        {"fileChanges", {{"additions", additions}}}};
    return mutate(client,
                  "mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { "
                  "commit { oid } } }",
                  {{"input", input}})
        .transform([](const json& data) {
            return commit_field(field(field(data, "createCommitOnBranch"), "commit"), "oid");
        });
}

}  // namespace docent::github
