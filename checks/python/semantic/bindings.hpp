// Which names a piece of code binds, and where. Nothing else knows which kinds of node bind.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::semantic {

/// The nodes that bind each name, in source order: a stored or deleted Name, an Arg, a definition, an Alias,
/// a handler, a pattern or a type parameter. A star import binds "*".
using Bindings = std::map<std::string_view, std::vector<const Node*>>;

/// In the body of a module, class or function, and not in the scopes within it.
[[nodiscard]] Bindings own_bindings(const Node& owner);
/// In any scope at or below `root`.
[[nodiscard]] Bindings all_bindings(const Node& root);
/// What binds one name anywhere below `root`, or declares it global or nonlocal. A function's own name and
/// parameters do not count.
[[nodiscard]] std::vector<const Node*> binders(const Node& root, std::string_view name);

/// The nodes in the body of a function, class or module. Nested definitions and lambdas are listed but
/// not entered.
[[nodiscard]] std::vector<const Node*> own_nodes(const Node& owner);
/// Whether anything below `root` assigns, deletes or shadows the name.
[[nodiscard]] bool rebinds(const Node& root, std::string_view name);
/// The statement in the body of a class that binds the name, or null.
[[nodiscard]] const Node* class_member(const Node& class_def, std::string_view name);
/// The first use of each name that is read and bound nowhere.
[[nodiscard]] std::vector<const Node*> free_names(const Module& module);

}  // namespace docent::checks::semantic
