// Why a call to GitHub failed, in terms of what the caller should do next.
#pragma once

#include <chrono>
#include <expected>
#include <string>

namespace docent::github {

struct Error {
    enum class Kind {
        permanent,  ///< GitHub refused, and would again: 404, 422, a missing permission.
        retry,      ///< Nothing changed on GitHub. Try again, but not before `retry_after` has passed.
        unclear,    ///< A write may have been saved. Look for it before sending it again.
    };

    Kind kind = Kind::permanent;
    int status = 0;       ///< 0 if there was no reply.
    std::string message;  ///< The request and GitHub's words, for the log. It holds no secret.
    /// Above zero only for a rate limit, which is no fault of the job that met it.
    std::chrono::seconds retry_after{0};

    /// It does not exist, no longer exists, or is hidden from the App.
    [[nodiscard]] bool not_found() const { return status == 404 || status == 410; }
};

template <typename T>
using Result = std::expected<T, Error>;

}  // namespace docent::github
