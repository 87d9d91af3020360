// Python's own syntax tree, for rules to walk. Kinds and fields have the names of the `ast` module.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/python/syntax/text.hpp"

namespace docent::checks {

/// Fields that hold nodes are children, in `ast`'s order. All other fields are text:
///   Name      id="x" ctx="Load"          BinOp    op="Add"      Compare  ops="Lt,NotIn"
///   Constant  type="int" value="3"       Global   names="a,b"   ImportFrom  module="a.b" level="0"
/// A str constant's value is the string itself; any other's is its repr. A None in a list of nodes
/// (Dict.keys, arguments.kw_defaults) is a node of kind "Absent".
struct Node {
    std::string kind;
    std::string field;  ///< The field of the parent that holds this node.
    Span span;          ///< Nodes that `ast` gives no position span their children.
    const Node* parent = nullptr;
    std::vector<const Node*> nodes;  ///< All children.
    std::vector<std::pair<std::string, std::string>> scalars;

    [[nodiscard]] bool is(std::string_view name) const { return kind == name; }
    [[nodiscard]] bool is_function() const { return is("FunctionDef") || is("AsyncFunctionDef"); }
    [[nodiscard]] bool is_string() const { return is("Constant") && text("type") == "str"; }
    [[nodiscard]] bool is_none() const { return is("Constant") && text("type") == "NoneType"; }
    /// Null if the field is None.
    [[nodiscard]] const Node* child(std::string_view name) const;
    [[nodiscard]] std::vector<const Node*> children(std::string_view name) const;
    /// Empty if the field is None.
    [[nodiscard]] std::string_view text(std::string_view name) const;
};

/// Visits `root` and all below it, parents first. Returning false leaves that node's children out.
void walk(const Node& root, const std::function<bool(const Node&)>& visit);

/// Every node of that kind at or below `root`.
[[nodiscard]] std::vector<const Node*> find_all(const Node& root, std::string_view kind);

/// "a.b.c" for a chain of attributes on a name; empty for any other expression, or null.
[[nodiscard]] std::string dotted_name(const Node* expression);

/// Whether the node is a statement that is the docstring of its module, class or function.
[[nodiscard]] bool is_docstring(const Node& statement);

/// Whether the node lies in a parameter's, a result's or a variable's annotation.
[[nodiscard]] bool in_annotation(const Node& node);

/// Whether the node is an `if TYPE_CHECKING:` statement, or lies in the body of one.
[[nodiscard]] bool is_type_checking_block(const Node& node);
[[nodiscard]] bool under_type_checking(const Node& node);

/// What `shape` keeps besides the code that runs. Layout and comments never count.
struct ShapeOptions {
    bool docstrings = false;
    bool annotations = true;
};

/// Text that is equal for two trees exactly when they are the same code.
[[nodiscard]] std::string shape(const Node& root, ShapeOptions options = {});

}  // namespace docent::checks
