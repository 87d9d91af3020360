#include "service/runners/offer.hpp"

#include <algorithm>
#include <tuple>

#include "checks/model/package_source.hpp"
#include "checks/project/environments/environments.hpp"

namespace docent::runners {
namespace {

const std::string kAutomatic(checks::kAutomaticEnvironment);

int needs_met(const Offer& offer, const Wish& wish) {
    int met = 0;
    for (const auto& [capability, examples] : wish.needs)
        met += offer.capabilities.contains(capability) ? examples : 0;
    return met;
}

/// The lowest is best.
auto rank_of(const Kind& kind, const Wish& wish) {
    const bool full = kind.orders >= kind.slots;
    return std::tuple(-needs_met(kind.offer, wish), kind.slots == 0, full,
                      full ? 0 : kind.offer.capabilities.size(),
                      static_cast<double>(kind.orders) / std::max(kind.slots, 1));
}

}  // namespace

bool Offer::has_environment(const std::string& name, const std::string& repository) const {
    const auto found = environments.find(name);
    return found != environments.end() && checks::environments::may_use(found->second, repository);
}

bool Offer::is_current() const {
    return version == DOCENT_VERSION;
}

Offer offer_of(const config::ServerSettings& settings) {
    Offer offer{.version = DOCENT_VERSION, .capabilities = {std::from_range, settings.capabilities}};
    if (const auto source = checks::package_source_of(settings.packages))
        offer.environments[kAutomatic] =
            is_private(*source) ? settings.packages_allow : std::vector<std::string>{"*"};
    for (auto& environment : checks::environments::Registry(settings.data_dir).list().value_or({}))
        offer.environments[environment.name] = std::move(environment.repositories);
    return offer;
}

std::optional<std::string> choose_kind(const Kinds& kinds, const Wish& wish) {
    // A repository that names no environment gets an automatic one, and must not get it only now and then.
    const bool automatic = wish.environment.empty() && std::ranges::any_of(kinds, [&](const auto& each) {
                               return each.second.offer.has_environment(kAutomatic, wish.repository);
                           });
    const std::string& environment = automatic ? kAutomatic : wish.environment;
    std::optional<std::string> best;
    for (const auto& [name, kind] : kinds) {
        if (!environment.empty() && !kind.offer.has_environment(environment, wish.repository)) continue;
        if (!wish.needs.empty() && needs_met(kind.offer, wish) == 0) continue;
        if (!best || rank_of(kind, wish) < rank_of(kinds.at(*best), wish)) best = name;
    }
    return best;
}

}  // namespace docent::runners
