// Where names and attributes are used, and how control leaves a block.
#pragma once

#include <string_view>
#include <vector>

#include "checks/python/semantic/bindings.hpp"

namespace docent::checks::semantic {

/// Whether the node, which may be null, is that bare name.
[[nodiscard]] bool is_name(const Node* node, std::string_view name);
/// The last name of what is called: "get" for `a.b.get()`. Empty if the node is no call.
[[nodiscard]] std::string_view callee(const Node& call);
/// The call that the node is a positional argument of, or null.
[[nodiscard]] const Node* call_taking(const Node& argument);
/// The call of a method on the node, or null.
[[nodiscard]] const Node* call_on(const Node& receiver);
/// The value that a plain assignment gives to this target; null if it is bound in any other way.
[[nodiscard]] const Node* assigned_value(const Node& target);
[[nodiscard]] bool is_load(const Node& node);

/// Every mention of the name below `root`, in nested functions too.
[[nodiscard]] std::vector<const Node*> mentions(const Node& root, std::string_view name);
/// Every `self.x` in the methods of a class.
[[nodiscard]] std::vector<const Node*> self_attributes(const Module& module, const Node& class_def);

/// Whether the use decides a branch, so that the code after it may know more about its type.
[[nodiscard]] bool is_tested(const Node& use);
/// Whether the use stores into the container or calls a method that changes it.
[[nodiscard]] bool is_mutated(const Node& use);
/// The key in `use["key"]`, `use.get("key")`, `use.pop("key")` or `"key" in use`; null for any other use.
[[nodiscard]] const Node* constant_key(const Node& use);

[[nodiscard]] bool is_generator(const Node& function);
/// Whether control may reach the end of these statements.
[[nodiscard]] bool falls_through(const std::vector<const Node*>& block);

}  // namespace docent::checks::semantic
