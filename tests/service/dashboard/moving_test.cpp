// Finding one's way: pages, searches, the focus, the scroll, and what a reload keeps.
#include "tests/service/dashboard/visit.hpp"

namespace docent::testing {
namespace {

void reload(Visit& visit) {
    visit.browser.evaluate("document.body.ariaBusy = true; location.reload()");
    visit.browser.await("document.body.ariaBusy === 'false'");
}

TEST_CASE_FIXTURE(Visit, "paging and searching keep the focus, and are written into the address") {
    open(kHome + "/tasks?campaign=typing");
    for (const char* expected : {"page 2 of 3", "page 3 of 3"}) {
        browser.press(".pager:last-child [name=next]");
        await_text(expected);
        CHECK(browser.evaluate("document.activeElement === document.querySelector('[name=next]')") == true);
    }
    browser.type("input[type=search]", "linalg/shapes");
    await_text("Tasks: 4 ");
    CHECK(count("tbody tr") == 4);
    CHECK(browser.evaluate("document.activeElement.type") == "search");
    CHECK(browser.evaluate("location.hash") == kHome + "/tasks?q=linalg%2Fshapes&campaign=typing");
}

TEST_CASE_FIXTURE(Visit, "a page that does not exist gives the nearest one") {
    open(kHome + "/tasks?page=99999999999");
    CHECK(text().contains("page 4 of 4"));
    open(kHome + "/tasks?page=-1&status=finished");
    CHECK(text().contains("page 1 of 4"));
    open(kHome + "/reports?page=7");
    CHECK(count("table.roster") == 1);
}

TEST_CASE_FIXTURE(Visit, "going back, reloading and changing the language keep the scroll and the focus") {
    open("?lang=en");
    browser.press("#tab-tasks");
    await_text("page 1 of 4");
    CHECK(browser.evaluate("document.activeElement.id") == "tab-tasks");

    browser.press("a[href$='/examples/45']");
    await_text("History");
    CHECK(browser.evaluate("scrollY") == 0);
    CHECK(browser.evaluate("document.activeElement.tagName") == "MAIN");

    const auto is_as_left = [&] {
        CHECK(browser.evaluate("scrollY") > 500);
        CHECK(browser.evaluate("document.activeElement.innerText") == "45");
        CHECK(browser.evaluate("document.activeElement.getBoundingClientRect().bottom < innerHeight") ==
              true);
    };
    browser.evaluate("history.back()");
    await_text("page 1 of 4");
    is_as_left();
    reload(*this);
    is_as_left();
    browser.click("#language");
    await_text("第 1 / 4 页");
    is_as_left();
}

TEST_CASE_FIXTURE(Visit, "loading is shown, and a search that failed can be tried again") {
    open(kHome + "/tasks");
    browser.set_offline(true);
    browser.type("input[type=search]", "A48");
    await_text("Try again");
    browser.set_offline(false);
    CHECK(browser.evaluate(
              "document.querySelector('#again').click(); document.querySelector('#loading').innerText") ==
          "Loading…");
    await_text("Tasks: 1 ");
    CHECK(!text().contains("Loading…"));
}

TEST_CASE_FIXTURE(Visit,
                  "a chosen language and theme outlast a reload, even of an address that named others") {
    const std::string background = "getComputedStyle(document.body).backgroundColor";
    open("?lang=en&theme=light");
    const nlohmann::json light = browser.evaluate(background);
    browser.click("#language");
    await_text("总览");
    browser.click("#theme");
    await_text("浅色");
    reload(*this);
    CHECK(browser.evaluate("document.documentElement.lang") == "zh");
    CHECK(browser.evaluate(background) != light);
}

}  // namespace
}  // namespace docent::testing
