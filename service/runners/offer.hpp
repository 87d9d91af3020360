// What a runner has, and which runners a check should go to.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "service/config/server.hpp"

namespace docent::runners {

/// Runners with the same offer are of one kind, and share a stream.
struct Offer {
    std::string version;  ///< Of docent.
    std::set<std::string> capabilities;
    /// The repositories that may use each, as patterns. Automatic environments are under "auto".
    std::map<std::string, std::vector<std::string>> environments;

    [[nodiscard]] bool has_environment(const std::string& name, const std::string& repository) const;
    /// Whether this docent can work with it.
    [[nodiscard]] bool is_current() const;
};

/// This machine's. Reads the environments from the disk.
[[nodiscard]] Offer offer_of(const config::ServerSettings& settings);

/// The runners that make one offer.
struct Kind {
    Offer offer;
    int slots = 0;   ///< How many checks they run at once. 0 while all of them are away.
    int orders = 0;  ///< Sent to them, and not yet answered.
};

/// By the name that `kind_of` gives.
using Kinds = std::map<std::string, Kind>;

struct Wish {
    std::string repository;
    std::string environment;  ///< As docent.yml has it.
    /// How many examples need each capability. If there are any, only a kind that has one of them will do.
    std::map<std::string, int> needs;
};

/// Of the kinds that have the environment, the one that meets most needs. Among equals it is the plainest
/// with a free slot, or else the least loaded.
[[nodiscard]] std::optional<std::string> choose_kind(const Kinds& kinds, const Wish& wish);

}  // namespace docent::runners
