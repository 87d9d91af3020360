#include <set>
#include <utility>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "service/dashboard/listing.hpp"
#include "service/dashboard/shapes.hpp"
#include "storage/campaign_tasks.hpp"
#include "tests/service/dashboard/sample/data.hpp"
#include "tests/service/dashboard/sample/site.hpp"
#include "tests/support/locations.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;
using storage::Transaction;

TEST_CASE_FIXTURE(Samples, "a task has the fields that scripts rely on") {
    CHECK(get_json(kTensors + "tasks?campaign=typing&id=a-1")["tasks"] == json::parse(R"([{
        "campaign": "typing", "id": "A-1", "title": "", "paths": ["tensors/nn/layers.py"], "status": "done",
        "claimants": ["user-a"], "prs": [1200], "other_prs": []}])"));
    CHECK(get_json(kTensors + "tasks/typing/A-1")["history"][0]["action"] == "added");
    CHECK(get(kTensors + "tasks/examples/A-1").status == 404);
}

TEST_CASE_FIXTURE(Samples, "filters combine, take several values, and look into lists") {
    CHECK(total("tasks") == 184);
    CHECK(total("tasks?status=") == 184);
    CHECK(total("tasks?status=done") == 92);
    CHECK(total("tasks?status=done,open&campaign=typing") == 90);
    CHECK(total("tasks?prs=1201") == 1);
    CHECK(total("tasks?q=LINALG/shapes&campaign=typing") == 4);
    CHECK(total("tasks?claimants=user") == 0);
    CHECK(total("tasks?q=%27%20OR%201=1") == 0);
}

TEST_CASE_FIXTURE(Samples, "following the Link header gives every item once, with the filter kept") {
    std::set<std::string> ids;
    int pages = 0;
    for (std::string next = kTensors + "tasks?campaign=typing&per_page=50"; !next.empty(); ++pages) {
        const auto response = get(std::exchange(next, ""));
        const nlohmann::json body = json::parse(response.body);
        for (const auto& task : body["tasks"]) ids.insert(task["id"].get<std::string>());
        RE2::PartialMatch(response.header("link"), R"(<([^>]+)>; rel="next")", &next);
    }
    CHECK(pages == 3);
    CHECK(ids.size() == 120);
    CHECK(get_json(kTensors + "tasks")["tasks"].size() == 100);
    CHECK(get_json(kTensors + "tasks?page=2147483647")["tasks"].empty());
}

TEST_CASE_FIXTURE(Samples, "a page that is read alone is the one that a search of every task gives") {
    for (const char* query :
         {"page=1", "page=2", "per_page=7&page=10", "per_page=64&page=2", "page=3",
          "status=DONE,open&per_page=25&page=2", "status=claimed,in_review&per_page=9",
          "campaign=Typing&page=2", "campaign=none", "campaign=typing,examples&status=done"}) {
        CAPTURE(query);
        // Every task is a Python file.
        CHECK(get_json(kTensors + "tasks?" + query) == get_json(kTensors + "tasks?q=.py&" + query));
    }
}

TEST_CASE_FIXTURE(Samples, "a search takes people, numbers, ids and globs as they are written on GitHub") {
    CHECK(total("tasks?q=@User-D") == total("tasks?claimants=user-d"));
    CHECK(total("tasks?q=%EF%BC%A0user-d") == total("tasks?claimants=user-d"));
    CHECK(total("pulls?q=@user-d") == total("pulls?author=user-d"));
    CHECK(total("tasks?q=@tensors") == 0);
    for (const auto& [typed, id] : {std::pair{"%231201", "A-2"},
                                    {"%2312", "12"},
                                    {"A1", "A-1"},
                                    {"a-048", "A-48"},
                                    {"%EF%BC%A1%EF%BC%97", "A-7"}}) {
        CAPTURE(std::string(typed));
        const json found = get_json(kTensors + "tasks?q=" + typed)["tasks"];
        REQUIRE(found.size() == 1);
        CHECK(found[0]["id"] == id);
    }
    CHECK(total("pulls?q=A061") == 1);
    CHECK(total("tasks?campaign=typing&q=linalg/*") == 24);
    CHECK(total("tasks?campaign=typing&q=tensors/*/shapes_*.py") == 12);
    CHECK(total("tasks?q=alg/*") == 0);

    scratch.database->write([](Transaction& transaction) {
        for (const std::string path : {"pkg/typing/*", "pkg/open/"})
            storage::save_task(transaction, kPublicRepository,
                               {.campaign = "typing", .id = path.substr(4, 1), .paths = {path}});
    });
    for (const char* typed : {"typing", "open", "typing/*", "open/*", "pkg/typing/a.py", "pkg/open/a.py"})
        CHECK_MESSAGE(total(fmt::format("tasks?q={}", typed)) == 1, std::string(typed));
}

TEST_CASE("a query cannot break out of the Link header") {
    const http::Request request{.path = "/a b", .query = {{"q", "\r\nX:>"}, {"page", "2"}}};
    const auto reply =
        dashboard::Listing::read(request, {}, "https://d.example")->reply("items", json::array(), {});
    CHECK(reply.headers.at("Link").starts_with("<https://d.example/a%20b?q=%0D%0AX%3A%3E&page=1>"));
}

TEST_CASE_FIXTURE(Samples, "a bad query gets a JSON error that names it") {
    for (const char* query : {"colour=red", "status=finished", "page=0", "per_page=many", "%FF=1"}) {
        const auto response = get(kTensors + "tasks?" + query);
        CHECK(response.status == 400);
        CHECK(json::parse(response.body)["error"]["status"] == 400);
    }
    CHECK(get(kTensors + "tasks?status=finished").body.contains("Choose from `open`, `claimed`"));
}

TEST_CASE_FIXTURE(Samples, "an ETag holds until the data changes") {
    const std::string tag = get(kTensors + "tasks").header("etag");
    CHECK(get(kTensors + "tasks", {{"If-None-Match", "\"other\", W/" + tag}}).status == 304);
    scratch.database->write([](Transaction& transaction) {
        add_campaign(transaction, kPublicRepository, kPublicRepository, "a", 1, "");
    });
    CHECK(get(kTensors + "tasks", {{"If-None-Match", tag}}).status == 200);
}

TEST_CASE_FIXTURE(Samples, "a filter for people shortens rosters, and drops the periods it empties") {
    const auto periods = get_json(kTensors + "reports?user=user-i")["periods"];
    REQUIRE(periods.size() == 2);
    CHECK(periods[0]["roster"].size() == 1);
    CHECK(periods[0]["start"] > periods[1]["start"]);
    CHECK(get_json(kTensors + "reports?issue=49")["periods"][0]["roster"].size() == 9);
}

TEST_CASE_FIXTURE(Samples, "a search of the periods looks into their rosters") {
    CHECK(total("reports?q=USER-I") == 2);
    CHECK(total("reports?q=nobody") == 0);
}

TEST_CASE_FIXTURE(
    Site, "a burn-up counts from the first finished task, even one older than docent's first sight of it") {
    using std::chrono::days;
    const storage::Time adopted = std::chrono::sys_days(std::chrono::year(2025) / 3 / 10);
    scratch.database->write([&](Transaction& transaction) {
        fill_with_samples(transaction);
        add_campaign(transaction, kPublicRepository, kPublicRepository, "a", 0, "");
        const auto done = storage::TaskStatus::Done;
        for (storage::Task task : std::vector<storage::Task>{
                 {.id = "1", .stated = done, .added_at = adopted, .done_at = adopted - days(5)},
                 {.id = "2", .stated = done, .added_at = adopted},
                 {.id = "3", .removed = true, .added_at = adopted},
                 {.id = "4", .added_at = adopted + days(2)}}) {
            task.campaign = "a";
            storage::save_task(transaction, kPublicRepository, task);
        }
    });
    CHECK(get_json(kTensors + "campaigns?id=a")["campaigns"][0]["burn_up"] == json::parse(R"([
        {"day": "2025-03-05", "total": 2, "done": 1}, {"day": "2025-03-10", "total": 2, "done": 2},
        {"day": "2025-03-12", "total": 3, "done": 2}])"));
    CHECK(get_json(kTensors + "tasks?campaign=a")["total"] == 3);
}

TEST_CASE("a pull request waits for whoever has the next move") {
    using storage::waits_for;
    CHECK(waits_for({.check = "none"}) == "docent");
    CHECK(waits_for({.check = "none", .check_asked = false}) == "reviewer");
    CHECK(waits_for({.check = "held"}) == "maintainer");
    CHECK(waits_for({.check = "failure", .approved = true}) == "author");
    CHECK(waits_for({.check = "neutral"}) == "reviewer");
    CHECK(waits_for({.draft = true, .check = "success"}) == "author");
    CHECK(waits_for({.check = "success", .changes_requested = true}) == "author");
    CHECK(waits_for({.check = "success", .approved = true}) == "maintainer");
    CHECK(waits_for({.check = "failure", .blockers = {1}}) == "blocker");
}

TEST_CASE_FIXTURE(Samples, "open pull requests come with their tasks and open findings") {
    const auto pull = get_json(kTensors + "pulls?number=1260")["pulls"].at(0);
    CHECK(pull["tasks"] == json::array({"A-61"}));
    CHECK(pull["findings"].size() == 1);
    CHECK(pull["waits_for"] == "author");
    CHECK(get_json(kTensors + "pulls?waits_for=blocker")["pulls"].at(0)["blocked_by"] == json::array({1260}));
    CHECK(total("pulls?number=1200") == 0);
    CHECK(get_json(kTensors + "rules")["rules"][0]["rule"] == "wrong-output");
}

TEST_CASE_FIXTURE(Samples, "a finding leads to its comment, or to its line if it has none") {
    const json commented = get_json(kTensors + "pulls?number=1260")["pulls"].at(0)["findings"].at(0);
    CHECK(commented["url"] == "https://github.com/example/tensors/pull/1260#discussion_r12600");
    CHECK(commented["message"]["en"] != commented["message"]["zh"]);
    CHECK(get_json(kTensors + "pulls?number=1274")["pulls"].at(0)["findings"].at(0)["url"] ==
          "https://github.com/example/tensors/blob/head/tensors/sparse/search_cpu.py#L17");
}

TEST_CASE_FIXTURE(Samples, "a rule comes with its dismissals") {
    const json rule = get_json(kTensors + "rules?rule=bare-generic")["rules"].at(0);
    CHECK(rule["dismissed"] == 5);
    REQUIRE(rule["dismissals"].size() == 5);
    CHECK(rule["dismissals"][0]["by"] == "sample-maintainer");
    CHECK(get_json(kTensors + "rules?rule=type-error")["rules"].at(0)["dismissed"] == 0);
}

TEST_CASE_FIXTURE(Samples, "without the token, what is private cannot be told from what does not exist") {
    for (const std::string list :
         {"tasks", "tasks?bad=1", "tasks/hush/1", "campaigns", "pulls", "reports", "rules", "failures"}) {
        const auto hidden = get("/api/v1/repos/example/vault/" + list);
        CHECK(hidden.status == 404);
        CHECK(hidden.body == get("/api/v1/repos/example/none/" + list).body);
    }
    CHECK(get("/api/v1/contributors/insider").body == get("/api/v1/contributors/nobody").body);
    for (const char* target : {"/api/v1/dashboard", "/api/v1/contributors/USER-A", "/metrics"}) {
        CAPTURE(target);
        CHECK(!RE2::PartialMatch(get(target).body, "hush|vault"));
        CHECK(get(target, kWithToken).body.contains("example/vault"));
    }
}

TEST_CASE_FIXTURE(Samples, "a public repository's campaign is hidden while its board is in a private one") {
    scratch.database->write([](Transaction& transaction) {
        add_campaign(transaction, kPublicRepository, kPrivateRepository, "a", 1, "hush");
    });
    CHECK(total("tasks?campaign=a") == 0);
    CHECK(!get(kTensors + "campaigns").body.contains("vault"));
    CHECK(get_json(kTensors + "tasks?campaign=a", kWithToken)["total"] == 1);
}

TEST_CASE_FIXTURE(Samples, "a public pull request names no task of a board that is private") {
    scratch.database->write([](Transaction& transaction) {
        storage::save_board(transaction, kPublicRepository, "typing", {kPrivateRepository, 2});
    });
    const auto pull = get_json(kTensors + "pulls?number=1260")["pulls"].at(0);
    CHECK(pull["campaign"].is_null());
    CHECK(pull["tasks"].empty());
    CHECK(!get("/api/v1/contributors/" + pull["author"].get<std::string>()).body.contains(R"("typing")"));
    CHECK(total("pulls?campaign=examples") == 9);
    CHECK(get_json(kTensors + "pulls?number=1260", kWithToken)["pulls"].at(0)["tasks"] ==
          json::array({"A-61"}));
}

TEST_CASE_FIXTURE(Samples, "only the whole token is accepted, and none if none is set") {
    for (const std::string& token : {kToken.substr(1), kToken + "x"}) {
        CHECK(get("/api/v1/dashboard", {{"Authorization", "Bearer " + token}}).status == 401);
    }
    CHECK(get_json("/api/v1/dashboard", {{"Authorization", "Basic cHJveHk6"}})["total"] == 1);
    CHECK(dashboard::audience_of("Bearer ", config::ServerSettings()) == std::nullopt);
}

TEST_CASE_FIXTURE(Samples, "metrics give the queue's depth and age, and the check times") {
    scratch.database->write([](Transaction& transaction) {
        storage::enqueue(transaction, {.kind = "comment", .thread = {kPublicRepository, 1}});
    });
    scratch.clock.advance(std::chrono::seconds(90));
    const std::string text = get("/metrics").body;
    CHECK(text.contains("docent_queue_jobs{queue=\"write\",state=\"pending\"} 1\n"));
    CHECK(text.contains("docent_queue_oldest_seconds{queue=\"write\"} 90\n"));
    const int checks = get_json("/api/v1/dashboard")["repositories"][0]["reviews"]["checks"];
    CHECK(text.contains(fmt::format("docent_check_seconds_bucket{{le=\"10\"}} {}\n", checks)));
    CHECK(!text.contains(fmt::format("docent_check_seconds_bucket{{le=\"5\"}} {}\n", checks)));
    CHECK(RE2::FullMatch(text, R"(((# (HELP|TYPE) \w+ .+|\w+(\{.+\})? [\d.]+)\n)+)"));
}

TEST_CASE("a database of format 3 is shown whole") {
    const Site site(source_dir() / "tests/storage/versions/3.db");
    const std::string fixture = "/api/v1/repos/example/fixture/";
    CHECK(site.get_json(fixture + "tasks", kWithToken)["total"] == 3);
    CHECK(site.get_json(fixture + "reports", kWithToken)["total"] == 1);
    CHECK(site.get_json(fixture + "rules?rule=wrong-output", kWithToken)["rules"].at(0)["dismissed"] == 0);
    const json pull = site.get_json(fixture + "pulls?number=3", kWithToken)["pulls"].at(0);
    CHECK(pull["waiting_since"].is_string());
    CHECK(pull["findings"].at(0)["message"]["en"].get<std::string>().contains("example"));
    CHECK(site.get_json("/api/v1/contributors/user-a", kWithToken)["tasks"].at(0)["part"] == "done");
}

TEST_CASE_FIXTURE(Samples, "a campaign of 5,000 tasks is served in pages of at most 1,000") {
    scratch.database->write([](Transaction& transaction) {
        add_campaign(transaction, kPublicRepository, kPublicRepository, "big", 5000, "");
    });
    const auto page = get_json(kTensors + "tasks?campaign=big&per_page=9999&page=5");
    CHECK(page["total"] == 5000);
    CHECK(page["tasks"].size() == 1000);
    CHECK(page["tasks"].back()["id"] == "5000");
}

}  // namespace
}  // namespace docent::testing
