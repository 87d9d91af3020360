#include "service/cli/serve/check.hpp"

#include <iostream>
#include <iterator>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "checks/engine/engine.hpp"
#include "checks/model/serialise.hpp"
#include "service/review/check_process.hpp"

namespace docent::cli {
namespace {

void tell_parent(const checks::Message& step) {
    std::cout << checks::serialise(step) << '\n' << std::flush;
}

int check(const Arguments& /*arguments*/) {
    // The service adds the time and the pull request to each line.
    spdlog::set_default_logger(spdlog::stderr_logger_mt("check"));
    spdlog::set_pattern("%v");
    spdlog::set_level(spdlog::level::warn);

    const std::string input(std::istreambuf_iterator<char>(std::cin), {});
    std::cout << checks::serialise(checks::read_request(input).and_then([&](const auto& request) {
        return checks::read_host(input).and_then(
            [&](const auto& host) { return checks::run(request, host, {.progress = tell_parent}); });
    }));
    return std::cout.flush() ? kExitOk : kExitFailed;
}

}  // namespace

Subcommand check_subcommand() {
    return {.name = review::kCheckSubcommand, .help = "usage.check", .run = check};
}

}  // namespace docent::cli
