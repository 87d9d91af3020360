#include "checks/rules/typing/generics.hpp"

#include <limits>

#include <re2/re2.h>

namespace docent::checks::typing {

std::optional<Arity> arity_of(std::string_view name) {
    static const std::pair<Arity, RE2> kFamilies[] = {
        {{1, 1, "int"},
         "[lL]ist|[sS]et|frozenset|(Frozen|Abstract|Mutable)Set|[dD]eque|Counter|(Mutable)?Sequence|[tT]ype|"
         "(Async)?(Iterable|Iterator)|Collection|Container|Reversible|(Keys|Values)View|Awaitable|Optional"},
        {{2, 2, "str, int"},
         "[dD]ict|defaultdict|(Default|Ordered)Dict|ChainMap|(Mutable)?Mapping|ItemsView"},
        {{2, 2, "[int], str"}, "Callable"},
        {{1, 3, "int, None, None"}, "Generator"},
        {{1, 2, "int, None"}, "AsyncGenerator"},
        {{3, 3, "Any, Any, int"}, "Coroutine"},
        {{0, std::numeric_limits<std::size_t>::max(), "int, ..."}, "[tT]uple"},
    };
    for (const auto& [arity, names] : kFamilies) {
        if (RE2::FullMatch(name, names)) return arity;
    }
    return std::nullopt;
}

}  // namespace docent::checks::typing
