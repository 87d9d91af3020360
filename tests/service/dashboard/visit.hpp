// The sample site in a real browser. Without Chromium these tests fail.
#pragma once

#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/service/dashboard/sample/data.hpp"
#include "tests/service/dashboard/sample/site.hpp"
#include "tests/support/browser/browser.hpp"
#include "tests/support/locations.hpp"

namespace docent::testing {

inline constexpr int kDesktop = 1100;
inline constexpr int kPhone = 390;
inline const std::string kHome = "#/repo/example/tensors";

/// Starting it takes longer than any test. Each site has its own port, and so its own storage.
inline Browser& shared_browser() {
    static Browser browser;
    return browser;
}

struct Visit : Samples {
    Visit() = default;
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() {
        for (const std::string& error : browser.take_errors()) FAIL_CHECK(error);
    }

    void open(const std::string& address, int width = kDesktop) {
        browser.open(url() + "/" + address, width, 900);
        browser.await("document.body.ariaBusy === 'false'");
    }
    void await_text(const std::string& text) {
        browser.await(
            fmt::format("document.body.ariaBusy === 'false' && document.body.innerText.includes({})",
                        nlohmann::json(text).dump()));
    }
    void photograph(const std::string& name) {
        browser.save_screenshot(binary_dir() / "screenshots" / (name + ".png"));
    }
    std::string text() { return browser.evaluate("document.body.innerText"); }
    /// What `expression` gives for each element `e` that `selector` finds.
    nlohmann::json each(const std::string& selector, const std::string& expression) {
        return browser.evaluate(fmt::format("[...document.querySelectorAll({})].map(e => {})",
                                            nlohmann::json(selector).dump(), expression));
    }
    std::size_t count(const std::string& selector) { return each(selector, "0").size(); }

    Browser& browser = shared_browser();
};

}  // namespace docent::testing
