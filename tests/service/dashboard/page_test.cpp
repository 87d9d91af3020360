// What the page shows. Leaves a picture of each view in the build folder's screenshots/.
#include <algorithm>
#include <set>

#include <re2/re2.h>

#include "service/messages/catalogue.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/pulls.hpp"
#include "storage/repositories.hpp"
#include "tests/service/dashboard/visit.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;
using storage::Transaction;

TEST_CASE_FIXTURE(Site, "the page may load nothing from elsewhere, and run no inline script") {
    const std::string policy = get("/").header("content-security-policy");
    CHECK(policy.starts_with("default-src 'none'; script-src 'self';"));
    CHECK(!policy.contains("unsafe"));
}

TEST_CASE_FIXTURE(Visit,
                  "every view fits a desktop and a phone, in both languages, under a title of its own") {
    struct View {
        std::string name;
        std::string address;
        std::string english;
        std::string chinese;
    };
    const std::vector<View> views{
        {"overview", "", "60 of 120 done · 50%", "已完成 60 / 120"},
        {"tasks", kHome + "/tasks?page=2", "Tasks: 184 · page 2 of 4", "共 184 个任务"},
        {"task", kHome + "/tasks/typing/A-6", "Added to the board", "加入任务表"},
        {"pulls", kHome + "/pulls", "Waiting for a reviewer", "等待评审"},
        {"branch", kHome + "/branch", "Failing since", "失败始于"},
        {"reports", kHome + "/reports", "Excused", "已请假"},
        {"rules", kHome + "/rules", "% fixed", "已修复"},
        {"person", "#/person/user-d", "pull requests merged", "已合入 PR"}};
    std::set<std::string> titles;
    for (const View& view : views) {
        CAPTURE(view.name);
        open("?lang=en&theme=light" + view.address);
        titles.insert(browser.evaluate("document.title").get<std::string>());
        for (const bool chinese : {false, true}) {
            if (chinese) {
                browser.click("#theme");
                browser.click("#language");
            }
            await_text(chinese ? view.chinese : view.english);
            for (const int width : {kPhone, kDesktop}) {
                browser.resize(width, 900);
                CHECK(browser.evaluate("document.documentElement.scrollWidth <= innerWidth") == true);
                for (const json& control : each("input, select", "e.offsetWidth")) CHECK(control > 100);
                photograph(fmt::format("{}-{}-{}", view.name, chinese ? "zh" : "en", width));
            }
        }
    }
    CHECK(titles.size() == views.size());
}

TEST_CASE_FIXTURE(Visit, "markup from GitHub stays text") {
    scratch.database->write([](Transaction& transaction) {
        add_campaign(transaction, kPublicRepository, kPublicRepository, "a", 1, kMarkup);
        storage::save_pull(transaction,
                           {.thread = {kPublicRepository, 7}, .title = kMarkup, .author = {1, "user-a"}});
        transaction.execute("UPDATE dismissals SET reason = ?", kMarkup);
    });
    for (const std::string& address :
         {kHome + "/tasks", kHome + "/pulls", kHome + "/rules", std::string("#/person/user-a")}) {
        open(address);
        CHECK(each("main", "e.textContent")[0].get<std::string>().contains(kMarkup));
        CHECK(count("main img, main b") == 0);
    }
    CHECK(browser.evaluate(
              "performance.getEntriesByType('resource').every(r => r.name.startsWith(origin))") == true);
}

TEST_CASE_FIXTURE(Visit, "the token unlocks private repositories") {
    open("#/repo/example/vault");
    CHECK(text().contains("Nothing was found"));
    const auto enter = [&](const std::string& token) {
        browser.click("#access");
        browser.type("dialog[open] input", token);
        browser.click("dialog[open] .primary");
    };
    enter("guess");
    await_text("That is not the dashboard token.");
    enter(kToken);
    await_text("hush");
    browser.click(".brand");
    await_text("Repositories");
    photograph("repositories");
    browser.click("#access");
    browser.await("!document.body.innerText.includes('vault')");
}

TEST_CASE_FIXTURE(Visit, "an open task has its claim to copy, and a link to its board") {
    const std::string board = "https://github.com/example/tensors/issues/120";
    const std::string link = fmt::format("a[href='{}']", board);
    open("");
    CHECK(each(link, "getComputedStyle(e).color") != each("h1", "getComputedStyle(e).color"));
    CHECK(each(link, "e.innerText") == json::array({"Board on GitHub ↗"}));

    open(kHome + "/tasks?campaign=typing&status=open");
    CHECK(count(link) == 30);
    browser.press("tbody button");
    await_text("Copied");
    browser.paste("input[type=search]");
    CHECK(each("input[type=search]", "e.value")[0] == "/claim A-91");

    open(kHome + "/tasks/typing/A-91");
    CHECK(text().contains("/claim A-91"));
    open(kHome + "/tasks/typing/A-62");
    CHECK(!text().contains("/claim"));
}

TEST_CASE_FIXTURE(Visit, "findings open by touch and by keyboard, and the longest wait comes first") {
    const json finding = get_json(kTensors + "pulls?number=1260")["pulls"].at(0)["findings"].at(0);
    const std::string details = "[id$='-1260']";
    open("?lang=en" + kHome + "/pulls", kPhone);
    CHECK(!text().contains("type-error"));
    browser.tap(details + " summary");
    await_text("type-error");
    photograph("findings-en-390");
    const std::string shown = each(details, "e.innerText")[0];
    CHECK(shown.contains("Error"));
    CHECK(shown.contains("tensors/nn/search_grad.py:3"));
    CHECK(each(details + " a", "e.href")[0] == finding["url"]);
    CHECK(shown.contains(finding["message"]["en"].get<std::string>().substr(0, 10)));
    browser.press(details + " summary");
    CHECK(count("details[open]") == 0);

    for (const json& group : each(".pulls table", "[...e.querySelectorAll('time')].map(t => t.dateTime)"))
        CHECK(std::ranges::is_sorted(group));
    CHECK(RE2::FullMatch(each(".pulls time", "e.innerText").at(0).get<std::string>(), R"(\d+ days)"));
}

TEST_CASE_FIXTURE(Visit, "a rule's dismissals open, with their reasons") {
    open(kHome + "/rules");
    CHECK(text().contains("5 dismissed"));
    browser.press("#dismissed-bare-generic summary");
    await_text("It really holds anything.");
}

TEST_CASE_FIXTURE(Visit, "a campaign that has ended offers no task, and can still be read") {
    scratch.database->write([](Transaction& transaction) {
        storage::save_config(transaction, kPublicRepository, config_naming({"examples"}));
    });
    open("");
    CHECK(each(".tile a", "e.innerText")[0] == "16");
    browser.click("a[href$='tasks?campaign=typing']");
    await_text("Tasks: 120");
    open(kHome + "/tasks/typing/A-102");
    CHECK(text().contains("has ended"));
    CHECK(text().contains("Claim expired"));
    CHECK(!text().contains("/claim"));
}

TEST_CASE_FIXTURE(Visit, "the page's own links lead somewhere") {
    scratch.database->write([](Transaction& transaction) {
        const storage::Person quitter{.id = 70, .login = "quitter"};
        storage::save_person(transaction, quitter);
        storage::save_task(transaction, kPublicRepository,
                           {.campaign = "typing", .id = "A-200", .removed = true});
        storage::record_change(transaction, kPublicRepository,
                               {.campaign = "typing",
                                .task = "A-200",
                                .at = transaction.now(),
                                .actor = quitter,
                                .action = "released",
                                .detail = quitter.login});
        storage::save_campaign_pull(
            transaction, kPublicRepository,
            {.number = 1260, .campaign = "typing", .tasks = {"A-200", "A-999"}, .author = {1, "user-a"}});
    });
    open(kHome + "/pulls");
    CHECK(text().contains("A-999 (not on the board)"));
    CHECK(count("a[href$='A-999']") == 0);
    browser.click("a[href$='A-200']");
    await_text("This task was taken off the board.");
    CHECK(!text().contains("/claim"));
    browser.click("a[href='#/person/quitter']");
    await_text("Tasks no longer held");

    open(kHome + "/tasks/typing/A-1");
    browser.click("a[href='#/person/sample-maintainer']");
    await_text("No task, pull request or report under this name");
    CHECK(get("/api/v1/contributors/sample-maintainer").status == 200);

    open(kHome + "/tasks/typing/A48");
    CHECK(text().contains("has no task A48"));
    browser.click(".empty a");
    await_text("A-48");
}

TEST_CASE_FIXTURE(Visit, "a history is all in Chinese, and its pull requests are links") {
    open("?lang=zh" + kHome + "/tasks/typing/A-6");
    const std::string history = each(".card:last-child tbody", "e.innerText")[0];
    CHECK(history.contains("续期认领"));
    CHECK(!RE2::PartialMatch(history, "action|open|merged"));
    CHECK(count(".card:last-child a[href$='/issues/1205']") == 2);
}

TEST_CASE("every key that the page makes from a stored word is in both languages") {
    std::set<std::string> keys{"stage.unlinked"};
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_dir() / "service")) {
        if (file.path().extension() != ".cpp") continue;
        const std::string source = read_file(file);
        std::string_view rest = source;
        for (std::string_view call; RE2::FindAndConsume(&rest, R"(ledger_?\.note\(([^;]*);)", &call);) {
            for (std::string action; RE2::FindAndConsume(&call, R"re("([a-z_]+)")re", &action);)
                keys.insert("action." + action);
        }
    }
    CHECK(keys.contains("action.renewed"));
    for (int stage = 0; stage <= static_cast<int>(storage::PullStage::Closed); ++stage)
        keys.insert(fmt::format("stage.{}", name_of(static_cast<storage::PullStage>(stage))));
    const json schemas =
        json::parse(read_file(source_dir() / "service/dashboard/page/openapi.json"))["components"]["schemas"];
    for (const auto& [topic, schema] : {std::pair{"task", "/TaskStatus"},
                                        {"report", "/ReportStatus"},
                                        {"part", "/Task/properties/part"},
                                        {"wait", "/Pull/properties/waits_for"},
                                        {"severity", "/Finding/properties/severity"}}) {
        for (const json& word : schemas.at(json::json_pointer(schema)).at("enum")) {
            if (word.is_string()) keys.insert(fmt::format("{}.{}", topic, word.get<std::string>()));
        }
    }
    for (const std::string& key : keys) {
        for (const char* language : {"en", "zh"})
            CHECK_MESSAGE(messages::wording(language, "page." + key).has_value(), key);
    }
}

TEST_CASE_FIXTURE(Visit, "a long login hides no report, numbers stay whole, and dates have their year") {
    scratch.database->write([](Transaction& transaction) {
        storage::save_person(transaction, {.id = 1, .login = std::string(39, 'w')});
        storage::save_task(transaction, kPublicRepository,
                           {.campaign = "examples",
                            .id = "1",
                            .title = std::string(400, 'x'),
                            .pulls = {{.ref = {.number = 11}}, {.ref = {.number = 123456}}}});
    });
    open("?lang=en" + kHome + "/reports", kPhone);
    photograph("long-login-en-390");
    CHECK(each("tbody th", "e.getBoundingClientRect().right").at(0) < kPhone / 2);
    CHECK(each("tbody td", "e.getBoundingClientRect().right").at(0) < kPhone);
    CHECK(RE2::PartialMatch(each("thead th", "e.innerText").at(1).get<std::string>(),
                            R"(, 20\d\d\ndue .*, 20\d\d)"));

    open("?lang=en" + kHome + "/tasks");
    CHECK(each("a[href$='/issues/11'], a[href$='/123456']", "e.getBoundingClientRect().height < 30") ==
          json::array({true, true}));
    open("?lang=en");
    CHECK(RE2::PartialMatch(each(".x-axis", "e.innerText").at(0).get<std::string>(), R"(, 20\d\d)"));
}

}  // namespace
}  // namespace docent::testing
