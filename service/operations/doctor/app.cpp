#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/registration.hpp"
#include "service/operations/doctor/diagnosis.hpp"
#include "service/operations/setup/manifest.hpp"
#include "service/worker/context.hpp"
#include "webhooks/fields.hpp"

namespace docent::operations {

namespace {

using enum Health;
using Permissions = std::map<std::string, std::string>;

constexpr std::chrono::hours kRecent{1};

/// Those of `some` that `others` does not cover, one a line.
std::string beyond(const Permissions& some, const Permissions& others) {
    std::string lines;
    for (const auto& [name, level] : some) {
        const auto other = others.find(name);
        if (other == others.end() || (other->second == "read" && level != "read")) {
            lines += fmt::format("{}: {}\n", name, level);
        }
    }
    return lines;
}

/// What it lacks of an optional part, one a line.
std::string lacking_for(const Extra& extra, const Permissions& permissions,
                        const std::vector<std::string>& events) {
    Permissions wanted = asked_permissions();
    std::erase_if(wanted, [&](const auto& entry) { return entry.first != extra.permission; });
    const bool unheard = !extra.event.empty() && !std::ranges::contains(events, extra.event);
    return beyond(wanted, permissions) + (unheard ? std::string(extra.event) : "");
}

void examine_registration(const github::Registration& app, Diagnoses& found) {
    const std::string lacking = beyond(needed_permissions(), app.permissions);
    Permissions of_use = asked_permissions();
    of_use.emplace(kActionsPermission, "read");
    const std::string spare = beyond(app.permissions, of_use);
    std::string unheard;
    for (const std::string& event : needed_events()) {
        if (!std::ranges::contains(app.events, event)) unheard += event + "\n";
    }
    if (!lacking.empty())
        found.push_back({Broken, {"doctor.permissions-lacking", {{"permissions", lacking}}}});
    if (!spare.empty()) found.push_back({Warning, {"doctor.permissions-spare", {{"permissions", spare}}}});
    if (!unheard.empty()) found.push_back({Broken, {"doctor.events-lacking", {{"events", unheard}}}});
    if (lacking.empty() && unheard.empty()) found.push_back({Good, {"doctor.permissions-good"}});
    for (const Extra& extra : kExtras) {
        const std::string items = lacking_for(extra, app.permissions, app.events);
        if (items.empty()) continue;
        found.push_back(
            {Warning, {"doctor.extra-lacking", {{"items", items}, {"purpose", std::string(extra.purpose)}}}});
    }
}

Permissions granted_to(const nlohmann::json& installation) {
    Permissions granted;
    for (const auto& [name, level] : webhooks::field(installation, "permissions").items()) {
        if (level.is_string()) granted.emplace(name, level.get<std::string>());
    }
    return granted;
}

std::vector<std::string> events_of(const nlohmann::json& installation) {
    std::vector<std::string> events;
    for (const nlohmann::json& event : webhooks::array_field(installation, "events")) {
        if (event.is_string()) events.push_back(event);
    }
    return events;
}

/// By the settings that the service last read.
std::vector<storage::Repository> repositories_in_actions(const config::ServerSettings& settings) {
    std::error_code unreadable;
    if (!std::filesystem::exists(settings.database_file(), unreadable)) return {};
    const storage::SystemClock clock;
    const auto database = storage::Database::open(settings.database_file(), clock);
    if (!database) return {};
    return (*database)->read([](const storage::Transaction& transaction) {
        auto repositories = storage::active_repositories(transaction);
        std::erase_if(repositories, [&](const storage::Repository& repository) {
            return !worker::saved_configuration(transaction, repository.id).venue.in_actions;
        });
        return repositories;
    });
}

/// Without the event, a check still looks for its run now and then.
Diagnosis examine_actions(const nlohmann::json& installation, const storage::Repository& repository) {
    const std::string unread = beyond({{std::string(kActionsPermission), "read"}}, granted_to(installation));
    const std::string items =
        unread +
        std::string(std::ranges::contains(events_of(installation), kActionsEvent) ? "" : kActionsEvent);
    if (items.empty()) return {Good, {"doctor.actions-good", {{"repository", repository.full_name}}}};
    return {unread.empty() ? Warning : Broken,
            {"doctor.actions-lacking", {{"repository", repository.full_name}, {"items", items}}}};
}

/// Those that the App asks for, and its owners have not accepted yet.
void examine_extras(const nlohmann::json& installation, const github::Registration& app, Diagnoses& found) {
    const std::vector<std::string> events = events_of(installation);
    for (const Extra& extra : kExtras) {
        const std::string items = lacking_for(extra, granted_to(installation), events);
        if (items.empty() || !lacking_for(extra, app.permissions, app.events).empty()) continue;
        found.push_back({Warning,
                         {"doctor.extra-not-accepted",
                          {{"account", webhooks::read_installation(installation).account},
                           {"items", items},
                           {"purpose", std::string(extra.purpose)}}}});
    }
}

Diagnosis examine_installation(const nlohmann::json& json, const config::ServerSettings& settings) {
    const webhooks::Installation installation = webhooks::read_installation(json);
    const std::string lacking = beyond(needed_permissions(), granted_to(json));
    const std::map<std::string, std::string> args{{"account", installation.account},
                                                  {"permissions", lacking}};
    if (!settings.allows_owner(installation.account)) return {Warning, {"doctor.installation-ignored", args}};
    if (installation.suspended) return {Warning, {"doctor.installation-suspended", args}};
    if (!lacking.empty()) return {Broken, {"doctor.installation-behind", args}};
    return {Good, {"doctor.installation-good", args}};
}

Diagnosis unanswered(const github::Error& error) {
    const bool refused = error.status == 401 || error.not_found();
    return {Broken,
            {refused ? "doctor.key-refused" : "doctor.github-unreachable", {{"reason", error.message}}}};
}

void examine_installations(const github::Client& app, const github::Registration& registration,
                           const config::ServerSettings& settings, Diagnoses& found) {
    const auto installations = app.list("/app/installations");
    if (!installations) return found.push_back(unanswered(installations.error()));
    if (installations->empty()) found.push_back({Warning, {"doctor.not-installed"}});
    const std::vector<storage::Repository> in_actions = repositories_in_actions(settings);
    for (const nlohmann::json& installation : *installations) {
        found.push_back(examine_installation(installation, settings));
        if (found.back().health == Good) examine_extras(installation, registration, found);
        for (const storage::Repository& repository : in_actions) {
            if (repository.installation_id == webhooks::id_field(installation, "id"))
                found.push_back(examine_actions(installation, repository));
        }
    }
}

void examine_latest_delivery(const github::Client& app, Diagnoses& found) {
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    const auto attempts = github::list_deliveries(app, now - kRecent);
    if (!attempts) return found.push_back(unanswered(attempts.error()));
    if (attempts->empty()) return;
    const int status = attempts->front().status_code;
    if (attempts->front().succeeded()) return found.push_back({Good, {"doctor.delivery-good"}});
    if (status == 401) return found.push_back({Broken, {"doctor.delivery-unsigned"}});
    found.push_back({Warning, {"doctor.delivery-failed", {{"status", std::to_string(status)}}}});
}

}  // namespace

Diagnoses examine_app(const config::ServerSettings& settings) {
    if (settings.app_id == 0 || settings.private_key.empty()) return {{Warning, {"doctor.app-skipped"}}};
    const auto app = github::App::create({.api_url = settings.github_api_url,
                                          .web_url = settings.github_url,
                                          .app_id = std::to_string(settings.app_id),
                                          .private_key = settings.private_key});
    if (!app) return {{Broken, {"doctor.key-unusable", {{"reason", app.error()}}}}};
    const github::Client client = (*app)->as_app();
    const auto registration = github::get_registration(client);
    if (!registration) return {unanswered(registration.error())};

    Diagnoses found{{Good, {"doctor.key-good", {{"app", registration->slug}}}}};
    examine_registration(*registration, found);
    examine_installations(client, *registration, settings, found);
    examine_latest_delivery(client, found);
    return found;
}

}  // namespace docent::operations
