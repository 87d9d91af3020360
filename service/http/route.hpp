// Requests, responses and routes, free of the HTTP library.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace docent::http {

using Fields = std::map<std::string, std::string>;

struct Request {
    std::string method;
    std::string path;   ///< Percent-decoded, like `parameters` and `query`.
    Fields parameters;  ///< What the route's `:name` parts matched.
    Fields query;       ///< Of a name given twice, the first value.
    Fields headers;     ///< Names are in lower case. Never echo one.
    std::string body;

    /// Empty if absent. `name` is in lower case.
    [[nodiscard]] std::string header(const std::string& name) const {
        const auto found = headers.find(name);
        return found == headers.end() ? std::string() : found->second;
    }
};

struct Response {
    int status = 200;
    std::string content_type = "application/json";
    std::string body;
    Fields headers;
};

/// `{"error": {"status": 404, "message": "..."}}`, the shape of every error.
[[nodiscard]] Response error_response(int status, const std::string& message);

enum class Method { Get, Post };

struct Route {
    Method method = Method::Get;  ///< Get also answers HEAD.
    std::string path;             ///< Literal, or with whole segments such as "/repos/:owner/:name".
    /// Called from many threads at once. If it throws, the reply is 500.
    std::function<Response(const Request&)> handle;
};

}  // namespace docent::http
