#include "service/github/registration.hpp"

#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/url.hpp"

namespace docent::github {
namespace {

using nlohmann::json;
using webhooks::field;
using webhooks::id_field;
using webhooks::text_field;

Registration read_registration(const json& app) {
    Registration registration{.id = id_field(app, "id"),
                              .slug = text_field(app, "slug"),
                              .owner = text_field(field(app, "owner"), "login")};
    for (const auto& [name, level] : field(app, "permissions").items()) {
        if (level.is_string()) registration.permissions.emplace(name, level.get<std::string>());
    }
    for (const json& event : webhooks::array_field(app, "events")) {
        if (event.is_string()) registration.events.push_back(event.get<std::string>());
    }
    return registration;
}

Delivery read_delivery(const json& delivery) {
    return {.id = id_field(delivery, "id"),
            .guid = text_field(delivery, "guid"),
            .event = text_field(delivery, "event"),
            .status_code = webhooks::int_field(delivery, "status_code"),
            .delivered_at = webhooks::time_field(delivery, "delivered_at").value_or(webhooks::Time()),
            .installation_id = id_field(delivery, "installation_id")};
}

}  // namespace

Result<Registration> get_registration(const Client& app) {
    return app.get("/app").transform(read_registration);
}

Result<std::vector<webhooks::Installation>> list_installations(const Client& app) {
    return app.list("/app/installations").transform([](const std::vector<json>& items) {
        return items | std::views::transform(webhooks::read_installation) | std::ranges::to<std::vector>();
    });
}

Result<webhooks::Installation> get_installation(const Client& app, std::string_view repository) {
    return app.get(fmt::format("/repos/{}/installation", repository)).transform(webhooks::read_installation);
}

Result<std::vector<Delivery>> list_deliveries(const Client& app, webhooks::Time since) {
    std::vector<Delivery> deliveries;
    const auto done = app.for_each("/app/hook/deliveries", {}, [&](const json& item) {
        Delivery delivery = read_delivery(item);
        if (delivery.delivered_at < since) return false;
        deliveries.push_back(std::move(delivery));
        return true;
    });
    if (!done) return std::unexpected(done.error());
    return deliveries;
}

Result<void> redeliver(const Client& app, std::int64_t delivery_id) {
    return app.send("POST", fmt::format("/app/hook/deliveries/{}/attempts", delivery_id), nullptr)
        .transform([](const json&) {});
}

Result<NewApp> convert_manifest(const Client& anonymous, std::string_view code) {
    return anonymous.send("POST", fmt::format("/app-manifests/{}/conversions", encode(code)), nullptr)
        .transform([](const json& app) {
            return NewApp{read_registration(app), text_field(app, "pem"), text_field(app, "webhook_secret")};
        });
}

}  // namespace docent::github
