// Small questions about a syntax tree that several typing rules ask.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::typing {

/// The name of a builtin, or of something in typing, collections or their kin, however it was imported:
/// "List" for `t.List`. Empty for anything else, and for a name that the module defines itself.
[[nodiscard]] std::string standard_name(const Module& module, const Node& expression);

/// The innermost node that covers the span; the root at the least.
[[nodiscard]] const Node& node_covering(const Node& root, Span span);

/// The statement that a node is, or is part of.
[[nodiscard]] const Node& statement_of(const Node& node);

/// Whether a function has any annotation, and so has its body checked by mypy.
[[nodiscard]] bool is_annotated(const Node& function);

}  // namespace docent::checks::typing
