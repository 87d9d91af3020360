// Runs a check in a process of its own, so that nothing in a pull request can take the service down.
#pragma once

#include <functional>
#include <stop_token>

#include "checks/model/report.hpp"
#include "checks/model/request.hpp"

namespace docent::review {

/// The subcommand that reads a serialised request, and prints a line for each step of its progress and then
/// the serialised result of `checks::run`.
inline constexpr const char* kCheckSubcommand = "check";

using Progress = std::function<void(const checks::Message&)>;

/// As `checks::run`, in a child that has none of the service's secrets. Its death is a failure of ours.
[[nodiscard]] checks::Result<checks::Report> check_in_child(const checks::Request& request,
                                                            const checks::Host& host,
                                                            const std::stop_token& stop,
                                                            const Progress& progress = {});

}  // namespace docent::review
