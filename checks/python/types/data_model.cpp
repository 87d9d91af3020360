#include "checks/python/types/data_model.hpp"

#include <absl/strings/str_split.h>

#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

struct Special {
    std::string_view names;  // Without their underscores, separated by spaces.
    std::string_view result;
    std::vector<std::string_view> parameters;
};

const std::vector<Special>& specials() {
    static const std::vector<std::string_view> exit{"type[BaseException] | None", "BaseException | None",
                                                    "types.TracebackType | None"};
    static const std::vector<Special> table{
        {"init post_init init_subclass del setitem delitem setstate set delete", "None"},
        {"len hash index int sizeof length_hint", "int"},
        {"bool", "bool"},
        {"float", "float"},
        {"complex", "complex"},
        {"bytes", "bytes"},
        {"repr str", "str"},
        {"dir", "list[str]"},
        {"format", "str", {"str"}},
        {"eq ne contains", "bool", {"object"}},
        {"lt le gt ge", "bool"},
        {"getattr getattribute", "", {"str"}},
        {"setattr delattr", "None", {"str"}},
        {"set_name", "None", {"", "str"}},
        {"reduce_ex", "", {"int"}},
        {"exit aexit", "", exit},
    };
    return table;
}

}  // namespace

Type fixed_type(const Scope& scope, const Definition& function, const Parameter* parameter) {
    if (!function.parent->is_class()) return {};
    for (const Special& special : specials()) {
        for (const std::string_view name : absl::StrSplit(special.names, ' ')) {
            if (function.node->name() != fmt::format("__{}__", name)) continue;
            if (parameter == nullptr) return read_observed(scope, special.result);
            if (parameter->position < 0 || parameter->position >= std::ssize(special.parameters)) return {};
            const std::string_view text = special.parameters[static_cast<std::size_t>(parameter->position)];
            return text == "object" ? known_class(text) : read_observed(scope, text);
        }
    }
    return {};
}

}  // namespace docent::checks::evidence
