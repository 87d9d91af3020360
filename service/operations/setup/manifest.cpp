#include "service/operations/setup/manifest.hpp"

#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "embedded/manifest.hpp"

namespace docent::operations {

namespace {

nlohmann::json stock_manifest() {
    return nlohmann::json::parse(embedded::manifest().at("app-manifest.json"));
}

}  // namespace

std::map<std::string, std::string> asked_permissions() {
    return stock_manifest().at("default_permissions");
}

std::map<std::string, std::string> needed_permissions() {
    auto permissions = asked_permissions();
    for (const Extra& extra : kExtras) permissions.erase(std::string(extra.permission));
    permissions["contents"] = "read";
    return permissions;
}

std::vector<std::string> needed_events() {
    std::vector<std::string> events = stock_manifest().at("default_events");
    for (const Extra& extra : kExtras) std::erase(events, extra.event);
    return events;
}

std::string manifest_for(const AppPlan& plan, const std::string& redirect_url) {
    nlohmann::json manifest = stock_manifest();
    manifest["name"] = plan.name;
    manifest["url"] = plan.public_url;
    manifest["hook_attributes"]["url"] = plan.public_url + "/webhook";
    manifest["redirect_url"] = redirect_url;
    manifest["public"] = !plan.guests.empty();
    if (!plan.pushes) manifest["default_permissions"]["contents"] = "read";
    if (plan.follows_actions) {
        manifest["default_permissions"][kActionsPermission] = "read";
        manifest["default_events"].push_back(kActionsEvent);
    }
    return checks::json_text(manifest);
}

}  // namespace docent::operations
