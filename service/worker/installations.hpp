// Keeps the record of where the App is installed. Events come late and out of order, so an event only says
// what to ask GitHub about: a name, an owner or a visibility is never taken from one.
#pragma once

#include <optional>
#include <stop_token>

#include "service/worker/features.hpp"
#include "webhooks/events.hpp"

namespace docent::worker {

/// Whether DOCENT_ALLOWED_OWNERS lets the installation in, whose account is now called `owner`. A listed
/// name stays with the account that had it, and does not pass to whoever takes it after a rename.
[[nodiscard]] bool is_served(const storage::Transaction& transaction, const config::ServerSettings& settings,
                             storage::Id installation_id, const std::string& owner);

/// Reads whether the installation is suspended or gone, and which repositories it has now. `failures` are
/// the job's so far: see lag.hpp.
[[nodiscard]] Outcome refresh_installation(const Services& services, const webhooks::Event& event,
                                           int failures, const std::stop_token& stop);

/// The event's repository, read again if it is new or the event disagrees with the record. Nothing if docent
/// cannot work in it.
[[nodiscard]] github::Result<std::optional<storage::Repository>> repository_of(const Services& services,
                                                                               const webhooks::Event& event,
                                                                               int failures,
                                                                               const std::stop_token& stop);

/// Reads every installation in use again, so that even a lost event cannot leave a private repository on
/// show.
[[nodiscard]] Timer installations_timer(const Services& services);

}  // namespace docent::worker
