#include "storage/missed_deliveries.hpp"

namespace docent::storage {

std::optional<Sweeps> find_sweeps(const Transaction& transaction) {
    return transaction.row("SELECT first_at, last_at, lost_until FROM sweeps").transform([](const Row& row) {
        return Sweeps{.first_at = row[0], .last_at = row[1], .lost_until = row[2]};
    });
}

void record_sweep(Transaction& transaction, Time at, Time lost_until) {
    transaction.execute(R"(
        INSERT INTO sweeps (id, first_at, last_at, lost_until) VALUES (1, ?1, ?1, ?2)
        ON CONFLICT DO UPDATE SET last_at = ?1, lost_until = max(lost_until, ?2))",
                        at, lost_until);
}

void note_missed_delivery(Transaction& transaction, const MissedDelivery& delivery) {
    transaction.execute(R"(
        INSERT OR IGNORE INTO missed_deliveries (guid, attempt_id, delivered_at)
        SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM deliveries WHERE guid = ?1))",
                        delivery.guid, delivery.attempt_id, delivery.delivered_at);
}

int settle_missed_deliveries(Transaction& transaction, Time too_old) {
    transaction.execute(
        "DELETE FROM missed_deliveries AS m WHERE EXISTS (SELECT 1 FROM deliveries WHERE guid = m.guid)");
    return transaction.execute("DELETE FROM missed_deliveries WHERE delivered_at < ?", too_old);
}

std::vector<MissedDelivery> missed_deliveries_due(const Transaction& transaction, Time time) {
    const auto convert = [](const Row& row) {
        return MissedDelivery{.guid = row[0], .attempt_id = row[1], .delivered_at = row[2], .asked = row[3]};
    };
    return transaction.list(convert, R"(
        SELECT guid, attempt_id, delivered_at, asked FROM missed_deliveries
        WHERE ask_at <= ? ORDER BY delivered_at, attempt_id)",
                            time);
}

void record_asking(Transaction& transaction, std::string_view guid, Time next_at) {
    transaction.execute("UPDATE missed_deliveries SET asked = asked + 1, ask_at = ? WHERE guid = ?", next_at,
                        guid);
}

int count_missed_deliveries(const Transaction& transaction) {
    const auto count = transaction.value<int>(R"(
        SELECT count(*) FROM missed_deliveries m
        WHERE NOT EXISTS (SELECT 1 FROM deliveries WHERE guid = m.guid))");
    return count.value_or(0);
}

}  // namespace docent::storage
