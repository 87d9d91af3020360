// A headless Chromium with one tab, driven over its DevTools pipe. Whatever fails or hangs throws.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "checks/system/disk/descriptor.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {

/// On PATH, under any of its usual names.
[[nodiscard]] std::optional<std::filesystem::path> find_chromium();

class Browser {
public:
    Browser();

    /// Loads the page afresh, in a window of that size.
    void open(const std::string& url, int width = 1200, int height = 800);
    /// The value of a JavaScript expression.
    nlohmann::json evaluate(const std::string& expression);
    /// Until the expression is true.
    void await(const std::string& expression);
    void click(const std::string& selector);
    /// As if from the keyboard.
    void type(const std::string& selector, const std::string& text);
    void save_screenshot(const std::filesystem::path& png);

    /// Uncaught exceptions, console errors and breaches of the Content-Security-Policy so far.
    [[nodiscard]] const std::vector<std::string>& errors() const { return errors_; }

private:
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
    nlohmann::json receive();

    TempDir profile_;
    checks::disk::Descriptor pipe_;
    std::string unread_;
    std::string session_;
    int calls_ = 0;
    std::vector<std::string> errors_;
    std::jthread process_;
};

}  // namespace docent::testing
