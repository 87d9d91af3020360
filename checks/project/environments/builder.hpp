// Builds the environment for a declaration, once, and keeps it in the cache.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>

#include "checks/project/environments/declaration.hpp"

namespace docent::checks::environments {

struct BuildLimits {
    std::chrono::milliseconds time = std::chrono::minutes(30);
    std::uint64_t bytes = 10ULL << 30;  ///< For the environment, and again for its downloads.
};

struct Built {
    std::string key;  ///< Of its entry in the cache.
    int minor = 0;
    Versions versions;
    Texts missing;  ///< These three are as in Resolution.
    Texts left_out;
    Texts replaced;
    std::filesystem::path python;
};

struct Builder {
    std::string packages;  ///< As in Host.
    const Pythons& pythons;
    Cache cache;
    std::stop_token stop;
    std::function<void(const Message&)> progress;  ///< Called from any thread.
    BuildLimits limits;

    /// One build runs at a time for each cache, in whatever process. A build that passes a limit is tried
    /// without the optional packages; if that passes one too, it is not tried again on the same day.
    [[nodiscard]] Result<Built> build(const Declaration& declaration) const;
};

}  // namespace docent::checks::environments
