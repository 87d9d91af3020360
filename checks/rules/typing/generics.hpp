// How many type arguments the standard library's generics take. Known without mypy.
#pragma once

#include <optional>
#include <string_view>

namespace docent::checks::typing {

struct Arity {
    std::size_t least = 0;
    std::size_t most = 0;
    std::string_view example;  ///< Arguments that would do.
};

/// By the name that `standard_name` gives. Nothing for one that is not generic.
[[nodiscard]] std::optional<Arity> arity_of(std::string_view name);

}  // namespace docent::checks::typing
