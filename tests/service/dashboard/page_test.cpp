// Leaves a screenshot of each view in the build folder's screenshots/. docs/dashboard.png is one of them.
#include <cstdlib>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "storage/pulls.hpp"
#include "tests/service/dashboard/sample/data.hpp"
#include "tests/service/dashboard/sample/site.hpp"
#include "tests/support/browser/browser.hpp"
#include "tests/support/locations.hpp"

namespace docent::testing {
namespace {

constexpr int kDesktop = 1100;
constexpr int kPhone = 360;
const std::string kTensors = "#/repo/example/tensors";

struct Visit : Site {
    Visit() { scratch.database->write(fill_with_samples); }

    void open(const std::string& address, int width = kDesktop) {
        browser.open(url() + "/" + address, width, 900);
        browser.await("document.body.ariaBusy === 'false'");
    }
    void await_text(const std::string& text) {
        browser.await(fmt::format("document.body.innerText.includes({})", nlohmann::json(text).dump()));
    }
    void photograph(const std::string& name) {
        browser.save_screenshot(binary_dir() / "screenshots" / (name + ".png"));
    }
    std::string text() { return browser.evaluate("document.body.innerText"); }
    int count(const std::string& selector) {
        return browser.evaluate(fmt::format("document.querySelectorAll('{}').length", selector));
    }

    Browser browser;
};

void shows_every_view(Visit& visit) {
    struct View {
        std::string name;
        std::string address;
        std::string english;
        std::string chinese;
    };
    const std::vector<View> views{
        {"overview", "", "60 of 120 done · 50%", "已完成 60 / 120"},
        {"tasks", kTensors + "/tasks?page=3", "Tasks: 184 · page 3 of 4", "共 184 个任务"},
        {"task", kTensors + "/tasks/typing/A-1", "Added to the board", "加入任务表"},
        {"pulls", kTensors + "/pulls", "Waiting for a reviewer", "等待评审"},
        {"reports", kTensors + "/reports", "Excused", "已请假"},
        {"rules", kTensors + "/rules", "% fixed", "已修复"},
        {"person", "#/person/user-d", "pull requests merged", "已合入 PR"}};
    for (const View& view : views) {
        CAPTURE(view.name);
        for (const int width : {kDesktop, kPhone}) {
            for (const bool chinese : {false, true}) {
                visit.open((chinese ? "?lang=zh&theme=dark" : "?lang=en&theme=light") + view.address, width);
                CHECK(visit.text().contains(chinese ? view.chinese : view.english));
                CHECK(visit.browser.evaluate("document.documentElement.scrollWidth <= innerWidth") == true);
                visit.photograph(fmt::format("{}-{}-{}", view.name, chinese ? "zh" : "en", width));
            }
        }
    }
}

void searches_and_pages_tasks(Visit& visit) {
    visit.open(kTensors + "/tasks?campaign=typing");
    visit.browser.click("#next");
    visit.await_text("page 2 of 3");
    visit.browser.type("input[type=search]", "linalg/shapes");
    visit.await_text("Tasks: 4 ");
    CHECK(visit.count("tbody tr") == 4);
    CHECK(visit.browser.evaluate("document.activeElement.type") == "search");
    CHECK(visit.browser.evaluate("location.hash") == kTensors + "/tasks?q=linalg%2Fshapes&campaign=typing");
}

void keeps_markup_as_text(Visit& visit) {
    visit.scratch.database->write([](storage::Transaction& transaction) {
        add_campaign(transaction, kPublicRepository, kPublicRepository, "a", 1, kMarkup);
        storage::save_pull(transaction,
                           {.thread = {kPublicRepository, 7}, .title = kMarkup, .author = {1, "user-a"}});
    });
    for (const std::string& address :
         {kTensors + "/tasks", kTensors + "/pulls", std::string("#/person/user-a")}) {
        visit.open(address);
        CHECK(visit.text().contains(kMarkup));
        CHECK(visit.count("main img, main b") == 0);
    }
    CHECK(visit.browser.evaluate(
              "performance.getEntriesByType('resource').every(r => r.name.startsWith(origin))") == true);
}

void unlocks_private_repositories(Visit& visit) {
    visit.open("#/repo/example/vault");
    CHECK(visit.text().contains("Nothing was found"));
    const auto enter = [&](const std::string& token) {
        visit.browser.click("#unlock");
        visit.browser.type("#token", token);
        visit.browser.click("dialog[open] .primary");
    };
    enter("guess");
    visit.await_text("That is not the dashboard token.");
    enter(kToken);
    visit.await_text("hush");
    visit.browser.click(".brand");
    visit.await_text("Repositories");
    visit.photograph("repositories");
    visit.browser.click("#lock");
    visit.browser.await("!document.body.innerText.includes('vault')");
}

void remembers_language_and_theme(Visit& visit) {
    const std::string background = "getComputedStyle(document.body).backgroundColor";
    visit.open("?lang=en&theme=light");
    const nlohmann::json light = visit.browser.evaluate(background);
    visit.browser.click("#language");
    visit.await_text("总览");
    visit.browser.click("#theme");
    visit.open("");
    CHECK(visit.browser.evaluate("document.documentElement.lang") == "zh");
    CHECK(visit.browser.evaluate(background) != light);
}

TEST_CASE_FIXTURE(Site, "the page may load nothing from elsewhere, and run no inline script") {
    const std::string policy = get("/").header("content-security-policy");
    CHECK(policy.starts_with("default-src 'none'; script-src 'self';"));
    CHECK(!policy.contains("unsafe"));
}

// One browser serves all the steps, since starting it takes longer than any of them.
TEST_CASE("the page works in a browser") {
    if (!find_chromium() && std::getenv("CI") == nullptr) {
        MESSAGE("skipped: there is no chromium on PATH");
        return;
    }
    Visit visit;
    shows_every_view(visit);
    searches_and_pages_tasks(visit);
    keeps_markup_as_text(visit);
    unlocks_private_repositories(visit);
    remembers_language_and_theme(visit);
    CHECK(visit.browser.errors() == std::vector<std::string>());
}

}  // namespace
}  // namespace docent::testing
