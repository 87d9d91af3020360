#include "service/operations/logging.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <spdlog/mdc.h>

namespace docent::operations {
namespace {

std::string logged(const config::ServerSettings& settings, std::string_view message) {
    spdlog::details::log_msg entry("docent", spdlog::level::warn, message);
    entry.time = std::chrono::sys_days(std::chrono::year(2025) / 1 / 2);
    spdlog::mdc::put("delivery", "abc");
    spdlog::mdc::put("pr", "12");
    spdlog::memory_buf_t line;
    log_formatter(settings)->format(entry, line);
    spdlog::mdc::clear();
    return {line.data(), line.size()};
}

TEST_CASE("a text entry is one line, with its delivery and pull request") {
    CHECK(logged({}, "a\nb\x1b") == "2025-01-02T00:00:00.000Z warning a\\nb␛ delivery=abc pr=12\n");
}

TEST_CASE("a JSON entry is one object, whatever the message holds") {
    const std::string line = logged({.log_format = config::LogFormat::Json}, "\"a\"\n\xff");
    CHECK(line.find('\n') == line.size() - 1);
    CHECK(nlohmann::json::parse(line) == nlohmann::json{{"time", "2025-01-02T00:00:00.000Z"},
                                                        {"level", "warning"},
                                                        {"message", "\"a\"\n\uFFFD"},
                                                        {"delivery", "abc"},
                                                        {"pr", "12"}});
}

TEST_CASE("secrets that get into a message are blanked") {
    const std::string line = logged({.webhook_secret = "the-webhook-secret"},
                                    "the-webhook-secret ghs_" + std::string(40, 'x') + " end");
    CHECK(line.contains(" [secret] [secret] end "));
}

}  // namespace
}  // namespace docent::operations
