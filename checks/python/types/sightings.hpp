// The types that the project's tests showed for a parameter or a result.
#pragma once

#include "checks/python/types/clues.hpp"

namespace docent::checks::evidence {

[[nodiscard]] std::vector<Sighting> arguments_in_tests(const Usage& usage, const Subject& subject,
                                                       std::string_view name);
/// For a generator, the types that it yielded.
[[nodiscard]] std::vector<Sighting> results_in_tests(const Usage& usage, const Subject& subject);

/// Their union, as a person would write it.
[[nodiscard]] Type type_seen(const std::vector<Sighting>& sightings);

}  // namespace docent::checks::evidence
