#include "service/review/running_checks.hpp"

namespace docent::review {

RunningChecks::Entry::Entry(RunningChecks& running, storage::Thread pull, std::string head,
                            const std::stop_token& shutdown)
    : running_(running),
      pull_(pull),
      head_(std::move(head)),
      on_shutdown_(shutdown, [this] { source_.request_stop(); }) {
    const std::scoped_lock lock(running_.mutex_);
    running_.entries_[pull_] = this;
}

RunningChecks::Entry::~Entry() {
    const std::scoped_lock lock(running_.mutex_);
    running_.entries_.erase(pull_);
}

void RunningChecks::stop_unless_at(storage::Thread pull, const std::string& head) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(pull); found != entries_.end() && found->second->head_ != head) {
        found->second->source_.request_stop();
    }
}

}  // namespace docent::review
