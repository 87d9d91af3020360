// Reads DOCENT_QUEUE_URL.
#pragma once

#include <string_view>

#include "checks/model/message.hpp"
#include "service/config/server.hpp"

namespace docent::config {

/// redis[s]://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]. Only a loopback address may lack the password.
/// A failure repeats none of the text.
[[nodiscard]] checks::Result<QueueAddress> read_queue_address(std::string_view url);

}  // namespace docent::config
