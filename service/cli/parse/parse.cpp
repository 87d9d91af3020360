#include "service/cli/parse/parse.hpp"

#include <filesystem>
#include <iostream>

#include <nlohmann/json.hpp>

#include "checks/engine/engine.hpp"
#include "checks/model/json_text.hpp"
#include "service/cli/parse/readings.hpp"
#include "service/config/repository.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {
namespace {

/// Many times what GitHub lets an issue hold.
constexpr std::size_t kMaxInputBytes = 4UZ << 20U;

checks::Result<std::string> read_input() {
    std::string text(kMaxInputBytes + 1, '\0');
    std::cin.read(text.data(), std::ssize(text));
    text.resize(static_cast<std::size_t>(std::cin.gcount()));
    if (text.size() <= kMaxInputBytes) return text;
    return checks::fail(checks::Failure::Kind::User, "parse.too-long",
                        {{"mebibytes", std::to_string(kMaxInputBytes >> 20U)}});
}

/// Only titles need it, to tell the campaigns.
checks::Result<config::RepositoryConfig> read_config(const Arguments& arguments) {
    const auto given = arguments.value("--config");
    if (!given && arguments.value("kind") != "title") return {};
    if (!given && !std::filesystem::exists(config::kRepositoryConfigPath)) {
        std::cerr << "docent: " << messages::plain({.key = "parse.no-config"}) << '\n';
        return {};
    }
    return config::load_repository_config(given.value_or(std::string(config::kRepositoryConfigPath)),
                                          checks::rule_names());
}

nlohmann::ordered_json reading_of(std::string_view kind, std::string_view text,
                                  const config::RepositoryConfig& config) {
    if (kind == "title") return title_reading(text, config.campaigns);
    if (kind == "comment") return comment_reading(text);
    return kind == "report" ? report_reading(text) : board_reading(text);
}

int run(const Arguments& arguments) {
    const auto reading = read_config(arguments).and_then([&](const config::RepositoryConfig& config) {
        return read_input().transform(
            [&](const std::string& text) { return reading_of(*arguments.value("kind"), text, config); });
    });
    if (!reading) {
        std::cerr << "docent: " << messages::plain(reading.error().message) << '\n';
        return kExitUsage;
    }
    std::cout << checks::json_text(*reading, 2) << '\n';
    return kExitOk;
}

}  // namespace

Subcommand parse_subcommand() {
    return {.name = "parse",
            .help = "usage.parse",
            .options = {{.name = "kind",
                         .help = "usage.parse.kind",
                         .required = true,
                         .choices = {"title", "comment", "report", "board"}},
                        {.name = "--config", .help = "usage.parse.campaigns"}},
            .run = run};
}

}  // namespace docent::cli
