#include "service/cli/serve/runner.hpp"

#include <spdlog/spdlog.h>

#include "checks/system/disk/files.hpp"
#include "checks/system/sandbox/support.hpp"
#include "service/cli/serve/daemon.hpp"
#include "service/github/throttle.hpp"
#include "service/messages/messages.hpp"
#include "service/operations/logging.hpp"
#include "service/operations/pruning.hpp"

namespace docent::cli {
namespace {

void keep_pruning(const config::ServerSettings& settings, const std::stop_token& stop) {
    do {
        try {
            operations::prune_disk(settings);
        } catch (const std::exception& error) {
            spdlog::error("pruning failed: {}", error.what());
        }
    } while (github::pause_until(std::chrono::steady_clock::now() + operations::kPruningPeriod, stop));
}

int take_checks(const Arguments& /*arguments*/) {
    catch_stop_signals();
    auto settings = config::load_server_settings(config::Credentials::Optional);
    if (!settings) return refuse(settings.error().message, kExitUsage);
    if (!settings->queue) return refuse({"runners.no_url"}, kExitUsage);
    settings->check_workers = std::max(settings->check_workers, 1);
    operations::start_logging(*settings);
    if (!settings->private_key.empty()) spdlog::warn("{}", messages::plain({"runners.has_key"}));
    try {
        if (!std::filesystem::exists(settings->data_dir))
            checks::disk::make_private_folder(settings->data_dir);
    } catch (const std::system_error& error) {
        return refuse(
            {"serve.folder_unusable", {{"folder", settings->data_dir}, {"detail", error.code().message()}}});
    }
    // A runner that can run nothing would still take its share of the checks.
    if (const auto support = checks::sandbox::inspect(); !support) return refuse(support.error().message);
    settle_capabilities(*settings);

    const std::jthread pruner([&](const std::stop_token& stop) { keep_pruning(*settings, stop); });
    const runners::Runner runner(*settings, local_work(*settings));
    await_stop_signal();
    spdlog::info("stopping; unfinished checks go to other runners");
    return kExitOk;
}

}  // namespace

Subcommand runner_subcommand() {
    return {.name = "runner", .help = "usage.runner", .run = take_checks};
}

}  // namespace docent::cli
