// A headless Chromium with one tab, driven over its DevTools pipe. Whatever fails or hangs throws.
#pragma once

#include <filesystem>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "checks/system/disk/descriptor.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {

class Browser {
public:
    Browser();

    /// Loads the page afresh, in a window of that size.
    void open(const std::string& url, int width = 1200, int height = 800);
    void resize(int width, int height);
    /// The value of a JavaScript expression.
    nlohmann::json evaluate(const std::string& expression);
    /// Until the expression is true.
    void await(const std::string& expression);
    void click(const std::string& selector);
    /// With a finger, so it must be in sight once it is scrolled to.
    void tap(const std::string& selector);
    /// Focuses it, and presses Enter.
    void press(const std::string& selector);
    /// As if from the keyboard.
    void type(const std::string& selector, const std::string& text);
    void paste(const std::string& selector);
    void set_offline(bool offline);
    void save_screenshot(const std::filesystem::path& png);

    /// Uncaught exceptions, console errors and breaches of the Content-Security-Policy since the last call.
    [[nodiscard]] std::vector<std::string> take_errors() { return std::exchange(errors_, {}); }

private:
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
    nlohmann::json receive();
    void focus(const std::string& selector);

    TempDir profile_;
    checks::disk::Descriptor pipe_;
    std::string unread_;
    std::string session_;
    int calls_ = 0;
    std::vector<std::string> errors_;
    std::jthread process_;
};

}  // namespace docent::testing
