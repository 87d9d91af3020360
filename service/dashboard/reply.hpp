// Turns what a route found into an HTTP response, with its ETag and protective headers.
#pragma once

#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "service/http/route.hpp"

namespace docent::dashboard {

[[nodiscard]] http::Response json_reply(const nlohmann::json& body);
/// A JSON error, worded from the catalogue.
[[nodiscard]] http::Response refusal(int status, std::string key,
                                     std::map<std::string, std::string> args = {});

/// The last step of every route. The result is a 304 if the client has this very body.
[[nodiscard]] http::Response finished(const http::Request& request, http::Response response);

}  // namespace docent::dashboard
