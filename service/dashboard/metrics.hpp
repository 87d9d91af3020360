// /metrics, in Prometheus's text format. docs/operations.md explains each series.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "service/dashboard/view.hpp"
#include "service/github/client.hpp"

namespace docent::dashboard {

/// The queue and the check times are the whole service's, and name nothing. Series that have a repository or
/// an installation as a label appear only for those that `view` shows.
[[nodiscard]] std::string metrics(const View& view,
                                  const std::map<std::int64_t, github::Allowance>& allowances);

}  // namespace docent::dashboard
