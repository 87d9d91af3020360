#include "service/cli/serve/serve.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "checks/system/sandbox/support.hpp"
#include "service/campaign/handlers/install.hpp"
#include "service/cli/serve/daemon.hpp"
#include "service/commands/install.hpp"
#include "service/dashboard/install.hpp"
#include "service/http/health.hpp"
#include "service/http/intake.hpp"
#include "service/http/server.hpp"
#include "service/messages/messages.hpp"
#include "service/operations/install.hpp"
#include "service/operations/logging.hpp"
#include "service/review/fix/install.hpp"
#include "service/review/install.hpp"
#include "service/review/local_judge.hpp"
#include "service/runners/fleet.hpp"
#include "service/watch/install.hpp"
#include "service/worker/crew.hpp"
#include "service/worker/data_folder.hpp"
#include "service/worker/installations.hpp"
#include "service/worker/outbox.hpp"

namespace docent::cli {
namespace {

void install_features(worker::Features& features, const worker::Services& services) {
    std::shared_ptr<runners::Fleet> fleet;
    if (services.settings.queue) {
        features.judge = fleet = std::make_shared<runners::Fleet>(services.settings);
    } else {
        features.judge = std::make_shared<review::LocalJudge>(services.settings);
    }
    worker::install_outbox(features);
    review::install(features, services);
    review::fix::install(features);
    campaign::install(features, services);
    watch::install(features, services);
    commands::install(features, services);
    dashboard::install(features, services, fleet.get());
    operations::install(features, services);
    features.timers.push_back(worker::installations_timer(services));
}

/// Without a sandbox the campaign still runs, and each check says why it could not.
bool has_sandbox() {
    const auto support = checks::sandbox::inspect();
    if (!support)
        spdlog::error("no pull request can be checked here: {}", messages::plain(support.error().message));
    return support.has_value();
}

int serve_until_stopped(const worker::Services& services) {
    const config::ServerSettings& settings = services.settings;
    http::Intake intake(services.database, settings.webhook_secret);
    worker::Features features{.routes = {intake.route()}};
    install_features(features, services);
    features.routes.append_range(http::health_routes(services.database, [&] { return intake.can_store(); }));

    const auto server = http::Server::start(settings.host, settings.port, features.routes);
    if (!server) {
        return refuse({.key = "serve.cannot_listen",
                       .args = {{"address", fmt::format("{}:{}", settings.host, settings.port)},
                                {"detail", server.error()}}});
    }
    spdlog::info("listening on {}:{}, with data in {}", settings.host, (*server)->port(),
                 settings.data_dir.string());
    // With a queue, the server's own workers are one more runner.
    std::optional<runners::Runner> own_runner;
    if (settings.check_workers > 0 && has_sandbox() && settings.queue)
        own_runner.emplace(settings, local_work(settings));
    const worker::Crew crew(services, features);
    await_stop_signal();
    spdlog::info("stopping; unfinished jobs resume at the next start");
    return kExitOk;
}

int serve(const Arguments& /*arguments*/) {
    catch_stop_signals();
    auto settings = config::load_server_settings();
    if (!settings) {
        return refuse(settings.error().message, kExitUsage);
    }
    operations::start_logging(*settings);
    if (settings->check_workers > 0) settle_capabilities(*settings);
    const auto app = github::App::create({.api_url = settings->github_api_url,
                                          .web_url = settings->github_url,
                                          .app_id = std::to_string(settings->app_id),
                                          .private_key = settings->private_key,
                                          .write_interval = settings->write_interval});
    if (!app) {
        return refuse({.key = "serve.app_unusable", .args = {{"detail", app.error()}}}, kExitUsage);
    }
    const auto lock = worker::lock_data_folder(settings->data_dir);
    if (!lock) {
        return refuse(lock.error().message);
    }
    const storage::SystemClock clock;
    const auto database = storage::Database::open(settings->database_file(), clock);
    if (!database) {
        const bool newer = database.error().kind == storage::OpenFailure::Kind::Newer;
        return refuse({.key = newer ? "serve.database_newer" : "serve.database_unusable",
                       .args = {{"file", settings->database_file()}, {"detail", database.error().detail}}});
    }
    return serve_until_stopped({.settings = *settings, .database = **database, .github = **app});
}

}  // namespace

Subcommand serve_subcommand() {
    return {.name = "serve", .help = "usage.serve", .run = serve};
}

}  // namespace docent::cli
