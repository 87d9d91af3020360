// `time_parser NAME BYTES` prints the milliseconds that a warm parser takes for a text of that size.
// With no arguments it lists the names.
#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/cli/parse/readings.hpp"
#include "service/review/anchor.hpp"
#include "webhooks/commands.hpp"
#include "webhooks/events.hpp"

namespace {

using namespace docent;

/// Small texts are parsed until they add up to this, so that every size meets the same noise.
constexpr std::size_t kBytesInAll = 650'000;

struct Parser {
    std::string name;
    std::string opening;
    std::string repeated;  ///< `{0}` is a running number.
    std::string closing;
    std::function<void(std::string_view)> parse;
};

std::vector<Parser> all_parsers() {
    static const std::vector<config::Campaign> kCampaigns{{.id = "typing", .markers = {"[Typing]"}}};
    return {{"title", "[Typing]", "[A-{0}] and ", "",
             [](auto text) { std::ignore = cli::title_reading(text, kCampaigns); }},
            {"sign-up", "", "【报名】：A-{0}\n\n> quoted\n\n", "",
             [](auto text) { std::ignore = cli::comment_reading(text); }},
            {"command", "", "/claim {0}\n`code`\n", "",
             [](auto text) { std::ignore = webhooks::commands_in(text); }},
            {"report", "[WeeklyReport] ", "name {0}.8 ~ ", "",
             [](auto text) { std::ignore = cli::report_reading(text); }},
            {"board", "| ID | File | Claimant | PR |\n|---|---|---|---|\n",
             "| 🚧{0} | `pkg/m{0}.py` | 🚧@user-a | #{0} |\n", "",
             [](auto text) { std::ignore = cli::board_reading(text); }},
            {"patch", "", "@@ -{0},1 +{0},2 @@\n a\n+b\n", "",
             [](auto text) { std::ignore = review::hunks_of(text); }},
            {"event", "{\"zen\": [", "{{\"id\": {0}}},", "0]}",
             [](auto text) { std::ignore = webhooks::parse_event("ping", text); }}};
}

/// Kept out of line, for a profiler to count it alone.
[[gnu::noinline]] double timed_pass(const Parser& parser, const std::vector<std::string>& texts) {
    const auto start = std::chrono::steady_clock::now();
    std::ranges::for_each(texts, parser.parse);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double milliseconds(const Parser& parser, std::size_t bytes) {
    std::vector<std::string> texts(std::max(1UZ, kBytesInAll / bytes), parser.opening);
    int number = 100'000;
    for (std::string& text : texts) {
        while (text.size() < bytes) text += fmt::format(fmt::runtime(parser.repeated), ++number);
        text += parser.closing;
    }
    std::ranges::for_each(texts, parser.parse);
    return timed_pass(parser, texts) / static_cast<double>(texts.size());
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<Parser> parsers = all_parsers();
    if (argc == 1) {
        for (const Parser& parser : parsers) std::cout << parser.name << '\n';
        return 0;
    }
    const auto parser = std::ranges::find(parsers, argv[1], &Parser::name);
    std::size_t bytes = 0;
    if (argc != 3 || parser == parsers.end() || !absl::SimpleAtoi(argv[2], &bytes) || bytes == 0) {
        std::cerr << "Usage: time_parser [NAME BYTES]\n";
        return 2;
    }
    std::cout << milliseconds(*parser, bytes) << '\n';
    return 0;
}
