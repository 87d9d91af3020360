// Webhook deliveries, from their arrival until they have become jobs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/queue.hpp"

namespace docent::storage {

/// The kind of the event job that handles a delivery. Its key is the guid.
inline constexpr std::string_view kDeliveryJob = "delivery";

struct Delivery {
    std::string guid;
    std::string event;
    std::string body;
};

/// False if that guid is known already.
bool add_delivery(Transaction& transaction, const Delivery& delivery);
/// Whether a delivery of that size could be stored now. It finds out by trying.
[[nodiscard]] bool has_room_for(Database& database, std::size_t bytes);
/// Rises with each new one.
[[nodiscard]] Id deliveries_received(const Transaction& transaction);
[[nodiscard]] bool has_delivery(const Transaction& transaction, std::string_view guid);
/// Nothing once it was dropped or pruned.
[[nodiscard]] std::optional<Delivery> find_delivery(const Transaction& transaction, std::string_view guid);

/// The guids of the oldest deliveries that were neither queued nor dropped yet.
[[nodiscard]] std::vector<std::string> unsorted_deliveries(const Transaction& transaction, int limit);
void queue_delivery(Transaction& transaction, const std::string& guid, Id installation_id, Thread thread);
/// Keeps only the guid.
void drop_delivery(Transaction& transaction, std::string_view guid);

}  // namespace docent::storage
