// Something to tell a person, before it is put into any language.
#pragma once

#include <expected>
#include <map>
#include <string>
#include <vector>

namespace docent::checks {

/// Verbatim text, shown once below a message whatever the languages: expected output, a traceback.
struct Excerpt {
    std::string label;  ///< A catalogue key.
    std::string text;
    std::string syntax = "text";  ///< For highlighting: text, python or diff.

    bool operator==(const Excerpt&) const = default;
};

struct Message {
    std::string key;
    std::map<std::string, std::string> args;
    std::vector<Excerpt> excerpts;

    bool operator==(const Message&) const = default;
};

struct Failure {
    enum class Kind {
        User,      ///< Bad usage or configuration: tell them.
        Passing,   ///< May work if tried again.
        Ours,      ///< Log it and say "not checked".
        Cancelled  ///< The caller asked to stop.
    };
    Kind kind = Kind::Ours;
    Message message;
};

template <typename T>
using Result = std::expected<T, Failure>;

[[nodiscard]] inline std::unexpected<Failure> fail(Failure::Kind kind, std::string key,
                                                   std::map<std::string, std::string> args = {}) {
    return std::unexpected(
        Failure{.kind = kind, .message = {.key = std::move(key), .args = std::move(args)}});
}

}  // namespace docent::checks
