// Requests and reports as JSON text, for storing them or sending them to another machine.
#pragma once

#include <string>
#include <string_view>

#include "checks/model/report.hpp"
#include "checks/model/request.hpp"

namespace docent::checks {

[[nodiscard]] std::string serialise(const Settings& settings);
[[nodiscard]] std::string serialise(const Request& request);
/// One object, which `read_request` and `read_host` both read.
[[nodiscard]] std::string serialise(const Request& request, const Host& host);
[[nodiscard]] std::string serialise(const Message& message);
[[nodiscard]] std::string serialise(const Finding& finding);
[[nodiscard]] std::string serialise(const Report& report);
[[nodiscard]] std::string serialise(const Result<Report>& result);

/// Missing fields take their defaults, so text from an earlier version still reads.
[[nodiscard]] Result<Request> read_request(std::string_view text);
[[nodiscard]] Result<Host> read_host(std::string_view text);
[[nodiscard]] Result<Message> read_message(std::string_view text);
[[nodiscard]] Result<Finding> read_finding(std::string_view text);
[[nodiscard]] Result<Report> read_report(std::string_view text);
/// The report or the failure that was serialised.
[[nodiscard]] Result<Report> read_result(std::string_view text);

}  // namespace docent::checks
