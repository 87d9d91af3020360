// Lets an event stop the check that it has made pointless.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "storage/queue.hpp"

namespace docent::review {

/// Thread-safe.
class RunningChecks {
public:
    /// A check counts as running while this exists.
    class Entry {
    public:
        /// Its token also follows `shutdown`.
        Entry(RunningChecks& running, storage::Thread pull, std::string head,
              const std::stop_token& shutdown);
        ~Entry();
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;

        [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

    private:
        friend class RunningChecks;

        RunningChecks& running_;
        storage::Thread pull_;
        std::string head_;
        std::stop_source source_;
        std::stop_callback<std::function<void()>> on_shutdown_;
    };

    /// Stops the pull request's check, unless it is of `head`.
    void stop_unless_at(storage::Thread pull, const std::string& head);

private:
    std::mutex mutex_;
    std::map<storage::Thread, Entry*> entries_;
};

}  // namespace docent::review
