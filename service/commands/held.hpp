// While docent.yml has a mistake, its last good version is in force, and that may lack a new campaign.
#pragma once

#include <optional>
#include <vector>

#include "service/commands/orders.hpp"

namespace docent::commands {

/// The mistake, if it may be all that keeps these orders from their board or their reports. They are then
/// held.
[[nodiscard]] github::Result<std::optional<Message>> mistake_in_the_way(worker::Context& context,
                                                                        const webhooks::Issue& issue,
                                                                        const std::vector<Order>& orders);

}  // namespace docent::commands
