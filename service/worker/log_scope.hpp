// Makes every log line of a thread say what it is working on.
#pragma once

#include <string>

#include <spdlog/mdc.h>

#include "storage/queue.hpp"

namespace docent::worker {

/// Also puts the jobs asked for meanwhile down to the same delivery. Scopes do not nest.
class LogScope {
public:
    explicit LogScope(const std::string& delivery, storage::Thread thread = {}) : jobs_(delivery) {
        if (!delivery.empty()) {
            spdlog::mdc::put("delivery", delivery);
        }
        if (thread.repository_id != 0) {
            spdlog::mdc::put("repository", std::to_string(thread.repository_id));
        }
        if (thread.number != 0) {
            spdlog::mdc::put("pr", std::to_string(thread.number));
        }
    }
    ~LogScope() { spdlog::mdc::clear(); }
    LogScope(const LogScope&) = delete;
    LogScope& operator=(const LogScope&) = delete;

private:
    storage::DeliveryScope jobs_;
};

}  // namespace docent::worker
