// What an example may need of a machine.
#pragma once

#include <re2/re2.h>

#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

using Capabilities = std::vector<std::string>;

struct KnownCapability {
    std::string name;
    RE2 in_words;
    RE2 in_code;
};

[[nodiscard]] std::span<const KnownCapability> known_capabilities();

/// What the file's other examples require, the most common first.
[[nodiscard]] Capabilities required_by_siblings(const Example& example);

[[nodiscard]] Capabilities mentioned_in(std::string_view words, const Example& example);

}  // namespace docent::checks::rules
