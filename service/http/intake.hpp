// POST /webhook: verify, commit, acknowledge. The body is not even parsed here.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "service/http/route.hpp"
#include "storage/database.hpp"
#include "storage/deliveries.hpp"

namespace docent::http {

/// Deliveries that arrive during one commit share the next, and so its fsync. Thread-safe.
class Intake {
public:
    Intake(storage::Database& database, std::string secret)
        : database_(database), secret_(std::move(secret)) {}

    /// Valid as long as this object.
    [[nodiscard]] Route route();

    /// False while deliveries are refused, or would be. It needs no delivery to learn that there is room
    /// again.
    [[nodiscard]] bool can_store();

private:
    struct Batch {
        std::vector<const storage::Delivery*> deliveries;
        bool finished = false;
        bool stored = false;
        std::condition_variable moved_on;  ///< It is finished, or one of its waiters may commit it.
    };

    [[nodiscard]] Response receive(const Request& request);
    [[nodiscard]] bool store(const storage::Delivery& delivery);
    [[nodiscard]] bool commit(const Batch& batch);

    storage::Database& database_;
    std::string secret_;
    std::mutex mutex_;
    std::shared_ptr<Batch> gathering_ = std::make_shared<Batch>();
    bool committing_ = false;
    std::atomic<std::size_t> refused_bytes_ = 0;  ///< Of the last commit, if it failed.
};

}  // namespace docent::http
