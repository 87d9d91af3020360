// Posts a report's one-click fixes with a workflow's token. Only GitHub remembers what was posted before.
#pragma once

#include "checks/model/report.hpp"
#include "service/github/client.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

[[nodiscard]] github::Result<void> post_suggestions(const github::Client& client,
                                                    const std::string& repository, int number,
                                                    const checks::Report& report,
                                                    const messages::Languages& languages);

}  // namespace docent::cli
