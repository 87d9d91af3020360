#include <future>

#include "service/github/readers.hpp"
#include "service/github/throttle.hpp"
#include "tests/service/github/scene.hpp"

namespace docent::github {
namespace {

using namespace std::chrono_literals;
using enum Error::Kind;

TEST_CASE_FIXTURE(Scene, "calls from several threads share one installation token") {
    std::vector<std::future<bool>> calls(4);
    for (auto& call : calls) call = std::async([this] { return get_issue(client, name, issue).has_value(); });
    for (auto& call : calls) CHECK(call.get());
    CHECK(requests_to("access_tokens") == 1);
}

TEST_CASE_FIXTURE(Scene, "a token is given up before its hour is over") {
    REQUIRE(get_issue(client, name, issue));
    now += 40min;
    CHECK(get_issue(client, name, issue));
    CHECK(requests_to("access_tokens") == 1);

    // By now the App's clock is wrong, which is for the operator to mend and so worth a retry.
    now += 15min;
    const Error error = get_issue(client, name, issue).error();
    CHECK(error.message.contains("access_tokens: 401"));
    CHECK(error.kind == retry);
}

TEST_CASE_FIXTURE(Scene, "a revoked token is replaced and the write is made once") {
    REQUIRE(get_issue(client, name, issue));
    fake.revoke_tokens();
    CHECK(comment(client, "Hello"));
    CHECK(repo.thread(issue).said().size() == 1);
}

TEST_CASE_FIXTURE(Scene, "a removed installation does not read as a missing file") {
    repo.uninstall();
    const auto file = get_file(client, name, "old.txt");
    REQUIRE_FALSE(file);
    CHECK(file.error().kind == permanent);
}

TEST_CASE_FIXTURE(Scene, "a list follows its pages, and stops when the visitor has enough") {
    for (int n = 1; n <= 5; ++n) repo.comment(issue, "newcomer", std::to_string(n));
    const std::string path = fmt::format("/repos/{}/issues/{}/comments?per_page=2", name, issue);
    const auto comments = client.list(path).value();
    REQUIRE(comments.size() == 5);
    CHECK(comments.back().at("body") == "5");
    CHECK(requests_to("/comments") == 3);

    CHECK(client.for_each(path, {}, [](const nlohmann::json& item) { return item.at("body") != "3"; }));
    CHECK(requests_to("/comments") == 5);
}

TEST_CASE_FIXTURE(Scene, "a reply that is no list is an error and not an empty list") {
    fake.fail({.path = "/comments", .status = 200});
    CHECK(list_comments(client, name, issue).error().kind == retry);
}

TEST_CASE_FIXTURE(Scene, "a read outlasts two breakdowns but not three") {
    fake.fail({.path = "/issues/", .status = 0});
    fake.fail({.path = "/issues/", .status = 503});
    CHECK(get_issue(client, name, issue));
    fake.fail({.path = "/issues/", .times = 3});
    CHECK(get_issue(client, name, issue).error().kind == retry);
}

TEST_CASE_FIXTURE(Scene, "a write that breaks down is unclear and is not sent again") {
    for (const int status : {502, 0}) {
        fake.fail({.path = "/comments", .status = status, .after_saving = true});
        CHECK(comment(client, "Hello").error().kind == unclear);
    }
    CHECK(repo.thread(issue).said().size() == 2);
}

TEST_CASE_FIXTURE(Scene, "a write whose token could not be had is safe to retry") {
    fake.fail({.path = "access_tokens", .times = 3});
    CHECK(comment(client, "Hello").error().kind == retry);
    CHECK(requests_to("/comments") == 0);
}

TEST_CASE_FIXTURE(Scene, "a refusal is permanent and gives GitHub's words") {
    const Error error = comment(client, " ").error();
    CHECK(error.kind == permanent);
    CHECK(error.message.contains("422 Body cannot be blank"));
}

TEST_CASE_FIXTURE(Scene, "nothing is sent while a rate limit lasts, except by other installations") {
    fake.fail({.path = "/comments", .status = 403, .headers = {{"Retry-After", "30"}}});
    CHECK(comment(client, "Hello").error().retry_after == 30s);
    now += 20s;
    CHECK(get_issue(client, name, issue).error().retry_after == 10s);
    CHECK(requests_to("/issues/") == 1);

    const auto other = fake.create_repository(unused_name(), {{"a", ""}});
    CHECK(get_repository(app->installation(other.installation()), other.full_name()));
    now += 10s;
    CHECK(comment(client, "Hello"));
}

TEST_CASE_FIXTURE(Scene, "a limit that names no time is waited out longer each time") {
    fake.fail({.path = "/comments", .status = 429, .times = 2});
    CHECK(comment(client, "Hello").error().retry_after == 60s);
    now += 60s;
    CHECK(get_issue(client, name, issue));
    CHECK(comment(client, "Hello").error().retry_after == 120s);
}

TEST_CASE_FIXTURE(Scene, "the allowance that GitHub last named is kept") {
    CHECK(app->allowances().empty());
    REQUIRE(get_issue(client, name, issue));
    const Allowance allowance = app->allowances().at(repo.installation());
    CHECK(allowance.limit == 5000);
    CHECK(allowance.remaining > 0);
}

std::unique_ptr<App> writing_hourly(Options options) {
    options.write_interval = 1h;
    return App::create(std::move(options)).value();
}

TEST_CASE_FIXTURE(Scene, "a write waits its turn while reads go on, and a stop ends the wait") {
    const auto slow_app = writing_hourly(options());
    std::stop_source stop;
    const Client slow = slow_app->installation(repo.installation(), stop.get_token());
    REQUIRE(comment(slow, "First"));
    auto second = std::async([&] { return comment(slow, "Second"); });
    CHECK(get_issue(slow, name, issue));
    CHECK(second.wait_for(100ms) == std::future_status::timeout);
    stop.request_stop();
    CHECK(second.get().error().kind == retry);
    CHECK(repo.thread(issue).said().size() == 1);
}

TEST_CASE_FIXTURE(Scene, "two urgent writes pass a waiting one, and a third waits too") {
    const auto slow_app = writing_hourly(options());
    std::stop_source stop;
    const Client steady = slow_app->installation(repo.installation(), stop.get_token());
    const Client urgent = slow_app->installation(repo.installation(), stop.get_token(), Pace::Urgent);
    REQUIRE(comment(steady, "First"));
    auto waiting = std::async([&] { return comment(steady, "Waiting"); });
    CHECK(waiting.wait_for(100ms) == std::future_status::timeout);
    CHECK(comment(urgent, "Reply"));
    CHECK(comment(urgent, "Reaction"));
    auto third = std::async([&] { return comment(urgent, "Third"); });
    CHECK(third.wait_for(100ms) == std::future_status::timeout);
    stop.request_stop();
    CHECK_FALSE(waiting.get());
    CHECK_FALSE(third.get());
    CHECK(repo.thread(issue).said().size() == 3);
}

TEST_CASE("urgent writes without end do not keep a steady one from its turn") {
    const Options options{.write_interval = 20ms};
    Throttle throttle(options);
    for (int write = 0; write < 3; ++write) REQUIRE(throttle.wait_to_write(Pace::Urgent, {}));
    const std::jthread flood([&](const std::stop_token& stop) {
        while (throttle.wait_to_write(Pace::Urgent, stop)) {
        }
    });
    std::stop_source stop;
    auto steady = std::async([&] { return throttle.wait_to_write(Pace::Steady, stop.get_token()); });
    steady.wait_for(1min);
    stop.request_stop();
    CHECK(steady.get());
}

TEST_CASE_FIXTURE(Scene, "a stop ends a write in flight, which is then unclear") {
    const int hits = fake.fault_hits();
    fake.fail({.path = "/comments", .stall = true});
    std::stop_source stop;
    auto sending = std::async(
        [&] { return comment(app->installation(repo.installation(), stop.get_token()), "Hello"); });
    testing::wait_until("the request", [&] { return fake.fault_hits() > hits; });
    stop.request_stop();
    CHECK(sending.get().error().kind == unclear);
    fake.lift_faults();
    testing::wait_until("the comment", [&] { return !repo.thread(issue).said().empty(); });
}

TEST_CASE_FIXTURE(Scene, "a renamed repository is followed with the same method and body") {
    repo.rename("renamed");
    CHECK(comment(client, "Hello"));
    CHECK(list_comments(client, name, issue).value().at(0).body == "Hello");
    CHECK(get_repository(client, name).value().full_name.ends_with("/renamed"));
}

TEST_CASE_FIXTURE(Scene, "a redirect that leaves the API or goes in circles is not followed") {
    const std::string path = fmt::format("/repos/{}/issues/{}", name, issue);
    const testing::ReservedPort elsewhere;
    for (const std::string& root :
         {fmt::format("http://127.0.0.1:{}/api/v3", elsewhere.number()), fake.url()}) {
        fake.fail({.path = path, .status = 301, .headers = {{"Location", root + path}}});
        CHECK(client.get(path).error().status == 301);
    }
    CHECK(requests_to(path) == 2);
    fake.fail({.path = path, .status = 301, .headers = {{"Location", "/api/v3" + path}}, .times = 100});
    CHECK(client.get(path).error().kind == permanent);
}

TEST_CASE_FIXTURE(Scene, "invalid UTF-8 is sent as the replacement character") {
    REQUIRE(comment(client, "caf\xE9!"));
    CHECK(repo.thread(issue).said().at(0).body == "caf\uFFFD!");
}

TEST_CASE_FIXTURE(Scene, "git gets a token that is not in the URL") {
    const GitAccess access = client.git_access(name).value();
    CHECK(access.url == fake.url() + "/" + name + ".git");
    CHECK(access.token == fake.issued_tokens().back());
}

TEST_CASE_FIXTURE(Scene, "a bad key or URL is refused before any request") {
    Options bad_key = options();
    bad_key.private_key.resize(300);
    CHECK(App::create(bad_key).error().contains("PEM"));
    Options bad_url = options();
    bad_url.api_url = "https://user:password@github.invalid";
    CHECK_FALSE(App::create(bad_url).error().contains("password"));
}

}  // namespace
}  // namespace docent::github
