#include "storage/deliveries.hpp"

namespace docent::storage {
namespace {

std::optional<Id> mark_sorted(Transaction& transaction, std::string_view guid) {
    return transaction.value<Id>("UPDATE deliveries SET sorted = 1 WHERE guid = ? RETURNING id", guid);
}

}  // namespace

bool add_delivery(Transaction& transaction, const Delivery& delivery) {
    const std::optional<Id> id = transaction.value<Id>(
        "INSERT INTO deliveries (guid, event, received_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING "
        "id",
        delivery.guid, delivery.event, transaction.now());
    if (id) {
        transaction.execute("INSERT INTO delivery_bodies (delivery_id, body) VALUES (?, ?)", id,
                            delivery.body);
    }
    return id.has_value();
}

bool has_room_for(Database& database, std::size_t bytes) {
    try {
        // In two commits, as SQLite writes no page that the same transaction frees.
        database.write([&](Transaction& transaction) {
            transaction.execute("INSERT INTO probes VALUES (zeroblob(?))", static_cast<std::int64_t>(bytes));
        });
        database.write([](Transaction& transaction) { transaction.execute("DELETE FROM probes"); });
        return true;
    } catch (const Error&) {
        return false;
    }
}

Id deliveries_received(const Transaction& transaction) {
    return transaction.value<Id>("SELECT max(id) FROM deliveries").value_or(0);
}

bool has_delivery(const Transaction& transaction, std::string_view guid) {
    return transaction.row("SELECT 1 FROM deliveries WHERE guid = ?", guid).has_value();
}

std::optional<Delivery> find_delivery(const Transaction& transaction, std::string_view guid) {
    return transaction
        .row(
            "SELECT guid, event, body FROM deliveries JOIN delivery_bodies ON delivery_id = id WHERE guid = "
            "?",
            guid)
        .transform([](const Row& row) { return Delivery{.guid = row[0], .event = row[1], .body = row[2]}; });
}

std::vector<std::string> unsorted_deliveries(const Transaction& transaction, int limit) {
    return transaction.list([](const Row& row) { return row[0].as<std::string>(); },
                            "SELECT guid FROM deliveries WHERE NOT sorted ORDER BY id LIMIT ?", limit);
}

void queue_delivery(Transaction& transaction, const std::string& guid, Id installation_id, Thread thread) {
    const DeliveryScope scope(guid);
    mark_sorted(transaction, guid);
    enqueue(transaction, {.queue = Queue::Event,
                          .kind = std::string(kDeliveryJob),
                          .thread = thread,
                          .key = guid,
                          .repeat = Repeat::Never,
                          .installation_id = installation_id});
}

void drop_delivery(Transaction& transaction, std::string_view guid) {
    transaction.execute("DELETE FROM delivery_bodies WHERE delivery_id = ?", mark_sorted(transaction, guid));
}

}  // namespace docent::storage
