// What each preset means. No other code asks which preset is in use.
#pragma once

#include <string_view>

#include "checks/model/settings.hpp"

namespace docent::checks {

struct PresetValues {
    /// Every rule is on, and holds to a house style where the default asks only that things work.
    bool strict = false;
    /// The preset says how examples run, so the project's own files are not asked.
    bool own_runner = false;
    /// Every example under an "Examples" heading must pass the type checker as it stands.
    bool typed_examples = false;
    /// Runs before each example unless `examples.setup` is given. The type checker does not see it.
    std::string_view preamble;
    ExampleSettings examples;  ///< For the keys that the configuration leaves unset.
};

[[nodiscard]] const PresetValues& values_of(Preset preset);

}  // namespace docent::checks
