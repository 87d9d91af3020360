#include "tests/e2e/support/fake_github.hpp"

#include <stdexcept>

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/locations.hpp"

namespace docent::testing {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Fault, method, path, status, message, headers, after_saving,
                                                  late_ms, stall, times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Post, id, author, body, edits, reactions)
NLOHMANN_DEFINE_DERIVED_TYPE_NON_INTRUSIVE(LineComment, Post, path, first_line, last_line, resolved, replies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckRun, name, commit, status, conclusion, title, text, annotations,
                                   buttons)
NLOHMANN_DEFINE_DERIVED_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Thread, Post, title, open, labels, comments, head,
                                                        app_commits, reviews, peoples_reviews, line_comments,
                                                        check_runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoggedRequest, method, path, status, time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Delivery, guid, event, action, status_code, redelivery)

static void to_json(json& out, const File& file) {
    if (file.content) out = {{"mode", file.mode}, {"base64", absl::Base64Escape(*file.content)}};
}

namespace {

constexpr std::string_view kMaintainer = "maintainer";

std::string url_once_started(Child& process, const TempDir& folder) {
    wait_until("the fake GitHub to start", [&] {
        if (!process.running())
            throw std::runtime_error("the fake GitHub ended:\n" + read_file(folder / "log"));
        return std::filesystem::exists(folder / "url");
    });
    return read_file(folder / "url");
}

}  // namespace

FakeGitHub::FakeGitHub()
    : process_({tools_dir() / "bin/python", "-s", "-P", "-m", "fake_github", folder_.path(),
                binary_dir() / "npm/contract.json"},
               {{"PYTHONPATH", source_dir() / "tests/e2e"}}, folder_ / "log"),
      url_(url_once_started(process_, folder_)),
      transport_(url_, {.timeout = kPatience}) {}

github::Options FakeGitHub::client_options() const {
    return {.api_url = api_url(),
            .web_url = url_,
            .app_id = std::string(kAppId),
            .private_key = read_file(key_file()),
            .write_interval = {}};
}

json FakeGitHub::control(std::string_view action, const json& arguments) {
    const auto reply = transport_.send({.method = "POST",
                                        .target = fmt::format("/_control/{}", action),
                                        .body = arguments.is_null() ? "{}" : arguments.dump()});
    if (!reply || reply->status != 200) {
        throw std::runtime_error(fmt::format("the fake GitHub could not {}: {}", action,
                                             reply ? reply->body : reply.error().reason));
    }
    return json::parse(reply->body);
}

Repo FakeGitHub::create_repository(std::string_view full_name, const Files& files, bool is_private) {
    return {*this, control("create_repository",
                           {{"full_name", full_name}, {"files", files}, {"private", is_private}})};
}

std::int64_t FakeGitHub::add_user(std::string_view login) {
    return control("add_user", {{"by", login}});
}

void FakeGitHub::rename_user(std::string_view login, std::string_view new_login) {
    control("rename_user", {{"by", login}, {"login", new_login}});
}

void FakeGitHub::change_app(const json& fields) {
    control("change_app", {{"fields", fields}});
}

void FakeGitHub::connect(int port, std::string_view webhook_secret) {
    control("connect", {{"port", port}, {"secret", webhook_secret}});
}

void FakeGitHub::hold_deliveries() {
    control("hold_deliveries", {});
}

int FakeGitHub::release_deliveries(int seed, int repeats) {
    return control("release_deliveries", {{"seed", seed}, {"repeats", repeats}});
}

int FakeGitHub::drain_deliveries() {
    return control("drain", {});
}

void FakeGitHub::redeliver(std::string_view guid) {
    control("redeliver", {{"guid", guid}});
}

std::vector<Delivery> FakeGitHub::deliveries() {
    return control("deliveries", {});
}

json FakeGitHub::payload(std::string_view guid) {
    return control("payload", {{"guid", guid}});
}

void FakeGitHub::fail(const Fault& fault) {
    control("fail", fault);
}

void FakeGitHub::fail_at_random(int seed, double rate, int late_ms) {
    control("fail_at_random", {{"seed", seed}, {"rate", rate}, {"late_ms", late_ms}});
}

void FakeGitHub::lag_reads(const Repo& repo, std::string_view path, int times, int milliseconds) {
    control("lag_reads",
            {{"repo", repo.id()}, {"path", path}, {"times", times}, {"milliseconds", milliseconds}});
}

void FakeGitHub::lift_faults() {
    control("lift_faults", {});
}

int FakeGitHub::fault_hits() {
    return control("fault_hits", {});
}

void FakeGitHub::revoke_tokens() {
    control("revoke_tokens", {});
}

std::vector<std::string> FakeGitHub::issued_tokens() {
    return control("issued_tokens", {});
}

std::vector<LoggedRequest> FakeGitHub::requests() {
    return control("requests", {});
}

std::vector<std::string> FakeGitHub::take_breaches() {
    return control("take_breaches", {});
}

json Repo::control(std::string_view action, json arguments) const {
    arguments["repo"] = id_;
    return github_->control(action, arguments);
}

std::string Repo::file(int number, std::string_view path) const {
    std::string bytes;
    absl::Base64Unescape(control("read_file", {{"number", number}, {"path", path}}).get<std::string>(),
                         &bytes);
    return bytes;
}

std::string Repo::full_name() const {
    return control("describe", {}).at("full_name");
}

std::int64_t Repo::installation() const {
    return control("describe", {}).at("installation");
}

Thread Repo::thread(int number) const {
    return control("thread", {{"number", number}});
}

std::vector<CheckRun> Repo::check_runs() const {
    return control("check_runs", {});
}

std::string Repo::commit(const Files& files) {
    return control("commit", {{"by", kMaintainer}, {"files", files}});
}

int Repo::open_pull(std::string_view author, std::string_view title, const Files& files,
                    std::string_view body, bool draft) {
    return control("open_pull",
                   {{"by", author}, {"title", title}, {"files", files}, {"body", body}, {"draft", draft}});
}

int Repo::open_pull_from(std::string_view owner, std::string_view author, const Files& files) {
    return control("open_pull", {{"by", author},
                                 {"title", "A change"},
                                 {"files", files},
                                 {"body", ""},
                                 {"draft", false},
                                 {"owner", owner}});
}

std::string Repo::push(int number, const Files& files) {
    return control("push", {{"number", number}, {"files", files}, {"force", false}});
}

std::string Repo::force_push(int number, const Files& files) {
    return control("push", {{"number", number}, {"files", files}, {"force", true}});
}

void Repo::mark_ready(int number) {
    control("mark_ready", {{"number", number}});
}

void Repo::delete_fork(int number) {
    control("delete_fork", {{"number", number}});
}

void Repo::allow_edits(int number, bool allowed) {
    control("allow_edits", {{"number", number}, {"allowed", allowed}});
}

void Repo::protect_branch(int number) {
    control("protect_branch", {{"number", number}});
}

std::int64_t Repo::review(int number, std::string_view reviewer, std::string_view state,
                          std::string_view body, const std::map<std::int64_t, std::string>& replies) {
    return control(
        "review",
        {{"number", number}, {"by", reviewer}, {"state", state}, {"body", body}, {"replies", replies}});
}

void Repo::edit_review(int number, std::int64_t review, std::string_view body) {
    control("edit_review", {{"number", number}, {"review", review}, {"body", body}});
}

std::int64_t Repo::reply(std::int64_t comment, std::string_view author, std::string_view body) {
    return control("reply", {{"comment", comment}, {"by", author}, {"body", body}});
}

void Repo::edit_reply(std::int64_t reply, std::string_view body) {
    control("edit_reply", {{"comment", reply}, {"body", body}});
}

void Repo::set_resolved(std::int64_t comment, bool resolved) {
    control("set_resolved", {{"comment", comment}, {"resolved", resolved}});
}

std::string Repo::enqueue(int number) {
    return control("enqueue", {{"number", number}, {"by", kMaintainer}});
}

void Repo::merge(int number) {
    control("merge", {{"number", number}, {"by", kMaintainer}});
}

void Repo::rerun(int number, std::string_view button, std::string_view user) {
    control("rerun", {{"number", number}, {"button", button}, {"by", user}});
}

int Repo::open_issue(std::string_view author, std::string_view title, std::string_view body) {
    return control("open_issue", {{"by", author}, {"title", title}, {"body", body}});
}

void Repo::edit_title(int number, std::string_view editor, std::string_view title) {
    control("edit", {{"number", number}, {"by", editor}, {"title", title}});
}

void Repo::edit_body(int number, std::string_view editor, std::string_view body) {
    control("edit", {{"number", number}, {"by", editor}, {"body", body}});
}

void Repo::close(int number) {
    control("set_open", {{"number", number}, {"by", kMaintainer}, {"is_open", false}});
}

void Repo::reopen(int number) {
    control("set_open", {{"number", number}, {"by", kMaintainer}, {"is_open", true}});
}

void Repo::add_label(int number, std::string_view name) {
    control("add_label", {{"number", number}, {"by", kMaintainer}, {"name", name}});
}

std::int64_t Repo::comment(int number, std::string_view author, std::string_view body) {
    return control("comment", {{"number", number}, {"by", author}, {"body", body}});
}

void Repo::edit_comment(std::int64_t comment, std::string_view body) {
    control("edit_comment", {{"comment", comment}, {"body", body}});
}

void Repo::delete_comment(std::int64_t comment) {
    control("delete_comment", {{"comment", comment}});
}

void Repo::set_role(std::string_view login, std::string_view role) {
    control("set_role", {{"by", login}, {"role", role}});
}

void Repo::rename(std::string_view name) {
    control("rename", {{"name", name}});
}

void Repo::transfer(std::string_view owner) {
    control("transfer", {{"owner", owner}});
}

void Repo::set_private(bool is_private) {
    control("set_private", {{"private", is_private}});
}

void Repo::set_archived(bool archived) {
    control("set_archived", {{"archived", archived}});
}

void Repo::remove() {
    control("delete_repository", {});
}

void Repo::deselect() {
    control("deselect", {});
}

void Repo::accept(const json& terms) {
    control("accept", {{"terms", terms}});
}

void Repo::accept_only_needed() {
    accept({{"permissions",
             {{"checks", "write"},
              {"contents", "read"},
              {"issues", "write"},
              {"metadata", "read"},
              {"pull_requests", "write"}}},
            {"events", {"issue_comment", "issues", "pull_request", "pull_request_review", "repository"}}});
}

void Repo::install() {
    control("install", {});
}

void Repo::suspend(bool suspended) {
    control("suspend", {{"suspended", suspended}});
}

void Repo::uninstall() {
    control("uninstall", {});
}

}  // namespace docent::testing
