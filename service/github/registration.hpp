// The App's own records on GitHub: its settings, installations and deliveries. Use App::as_app().
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "service/github/client.hpp"
#include "webhooks/resources.hpp"

namespace docent::github {

struct Registration {
    std::int64_t id = 0;
    std::string slug;
    std::string owner;                               ///< A login.
    std::map<std::string, std::string> permissions;  ///< {"checks", "write"}
    std::vector<std::string> events;
};

/// What the manifest flow gives, once.
struct NewApp : Registration {
    std::string private_key;
    std::string webhook_secret;
};

/// One attempt to deliver an event. Attempts at the same event share a guid.
struct Delivery {
    std::int64_t id = 0;
    std::string guid;
    std::string event;
    int status_code = 0;
    webhooks::Time delivered_at;
    std::int64_t installation_id = 0;

    [[nodiscard]] bool succeeded() const { return status_code >= 200 && status_code < 300; }
};

[[nodiscard]] Result<Registration> get_registration(const Client& app);
[[nodiscard]] Result<std::vector<webhooks::Installation>> list_installations(const Client& app);
/// The installation that covers "owner/name".
[[nodiscard]] Result<webhooks::Installation> get_installation(const Client& app, std::string_view repository);

/// Attempts made at or after `since`, newest first.
[[nodiscard]] Result<std::vector<Delivery>> list_deliveries(const Client& app, webhooks::Time since);
/// Asks GitHub to send it again.
[[nodiscard]] Result<void> redeliver(const Client& app, std::int64_t delivery_id);

/// Ends the manifest flow, with App::anonymous(). The code appears in no error.
[[nodiscard]] Result<NewApp> convert_manifest(const Client& anonymous, std::string_view code);

}  // namespace docent::github
