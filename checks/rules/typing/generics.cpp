#include "checks/rules/typing/generics.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace docent::checks::typing {

std::optional<Arity> arity_of(std::string_view name) {
    struct Family {
        Arity arity;
        std::vector<std::string_view> names;
    };
    static const Family kFamilies[] = {
        {{1, 1, "int"}, {"list",
                         "List",
                         "set",
                         "Set",
                         "frozenset",
                         "FrozenSet",
                         "AbstractSet",
                         "MutableSet",
                         "deque",
                         "Deque",
                         "Counter",
                         "Sequence",
                         "MutableSequence",
                         "Iterable",
                         "Iterator",
                         "Collection",
                         "Container",
                         "Reversible",
                         "KeysView",
                         "ValuesView",
                         "Awaitable",
                         "AsyncIterable",
                         "AsyncIterator",
                         "Optional",
                         "type",
                         "Type"}},
        {{2, 2, "str, int"},
         {"dict", "Dict", "defaultdict", "DefaultDict", "OrderedDict", "ChainMap", "Mapping",
          "MutableMapping", "ItemsView"}},
        {{2, 2, "[int], str"}, {"Callable"}},
        {{1, 3, "int, None, None"}, {"Generator"}},
        {{1, 2, "int, None"}, {"AsyncGenerator"}},
        {{3, 3, "Any, Any, int"}, {"Coroutine"}},
        {{0, std::numeric_limits<std::size_t>::max(), "int, ..."}, {"tuple", "Tuple"}},
    };
    for (const Family& family : kFamilies) {
        if (std::ranges::contains(family.names, name)) return family.arity;
    }
    return std::nullopt;
}

}  // namespace docent::checks::typing
