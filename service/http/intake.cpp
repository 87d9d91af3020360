#include "service/http/intake.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <spdlog/spdlog.h>

#include "webhooks/signature.hpp"

namespace docent::http {
namespace {

constexpr std::size_t kMaxNameBytes = 128;
/// A pull request's event, with room to spare.
constexpr std::size_t kUsualDeliveryBytes = 64U << 10U;
constexpr std::uintmax_t kNearlyFullBytes = 1U << 20U;

/// Headers are not signed, and these two end up in the log.
bool is_plain_name(std::string_view text) {
    return !text.empty() && text.size() <= kMaxNameBytes && std::ranges::all_of(text, [](char letter) {
        return absl::ascii_isgraph(static_cast<unsigned char>(letter));
    });
}

}  // namespace

Route Intake::route() {
    return {.method = Method::Post, .path = "/webhook", .handle = [this](const Request& request) {
                return receive(request);
            }};
}

bool Intake::can_store() {
    std::error_code ignored;
    const std::size_t refused = refused_bytes_;
    if (refused == 0 && std::filesystem::space(database_.file(), ignored).available >= kNearlyFullBytes)
        return true;
    const bool room = storage::has_room_for(database_, std::max(refused, kUsualDeliveryBytes));
    if (room) refused_bytes_ = 0;
    return room;
}

Response Intake::receive(const Request& request) {
    if (!webhooks::has_valid_signature(secret_, request.body, request.header("x-hub-signature-256"))) {
        return error_response(401, "X-Hub-Signature-256 is missing or does not match the body");
    }
    const storage::Delivery delivery{.guid = request.header("x-github-delivery"),
                                     .event = request.header("x-github-event"),
                                     .body = request.body};
    if (!is_plain_name(delivery.guid) || !is_plain_name(delivery.event)) {
        return error_response(400, "X-GitHub-Delivery or X-GitHub-Event is missing or malformed");
    }
    if (!store(delivery)) {
        return error_response(503, "the delivery could not be stored");
    }
    return {.status = 202, .body = R"({"accepted":true})"};
}

bool Intake::store(const storage::Delivery& delivery) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Batch> batch = gathering_;
    batch->deliveries.push_back(&delivery);
    batch->moved_on.wait(lock, [&] { return batch->finished || !committing_; });
    if (batch->finished) {
        return batch->stored;
    }
    gathering_ = std::make_shared<Batch>();
    committing_ = true;
    lock.unlock();
    const bool stored = commit(*batch);
    lock.lock();
    batch->stored = stored;
    batch->finished = true;
    committing_ = false;
    const std::shared_ptr<Batch> next = gathering_;
    lock.unlock();
    next->moved_on.notify_one();
    batch->moved_on.notify_all();
    return stored;
}

bool Intake::commit(const Batch& batch) {
    try {
        database_.write([&](storage::Transaction& transaction) {
            for (const storage::Delivery* delivery : batch.deliveries) {
                storage::add_delivery(transaction, *delivery);
            }
        });
        refused_bytes_ = 0;
        return true;
    } catch (const std::exception& error) {
        std::size_t largest = 1;
        for (const storage::Delivery* delivery : batch.deliveries)
            largest = std::max(largest, delivery->body.size());
        refused_bytes_ = largest;
        spdlog::error("{} deliveries could not be stored: {}", batch.deliveries.size(), error.what());
        return false;
    }
}

}  // namespace docent::http
