// Python's own syntax tree, for rules to walk. Kinds and fields have the names of the `ast` module.
#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/python/syntax/grammar.hpp"
#include "checks/python/syntax/text.hpp"

namespace docent::checks {

struct Node {
    Ast kind = Ast::Module;
    Field field = Field::Root;        ///< The field of the parent that holds this node.
    Op op = Op::None;                 ///< None also for a chain of comparisons, as `a < b < c`.
    Context context = Context::None;  ///< Whether a name, attribute or item is read, stored or deleted.
    Span span;                        ///< Nodes that `ast` gives no position span their children.
    const Node* parent = nullptr;
    std::vector<const Node*> nodes;                    ///< All children, in `ast`'s order.
    std::vector<std::pair<Leaf, std::string>> leaves;  ///< A list's items are joined by commas.

    /// Each is true for any one of its arguments.
    [[nodiscard]] bool is(std::same_as<Ast> auto... kinds) const { return ((kind == kinds) || ...); }
    [[nodiscard]] bool fills(std::same_as<Field> auto... fields) const { return ((field == fields) || ...); }
    [[nodiscard]] bool applies(std::same_as<Op> auto... ops) const { return ((op == ops) || ...); }

    [[nodiscard]] bool is_function() const { return is(Ast::FunctionDef, Ast::AsyncFunctionDef); }
    [[nodiscard]] bool is_comprehension() const {
        return is(Ast::ListComp, Ast::SetComp, Ast::DictComp, Ast::GeneratorExp);
    }
    [[nodiscard]] bool is_string() const { return constant_type() == "str"; }
    [[nodiscard]] bool is_int() const { return constant_type() == "int"; }
    [[nodiscard]] bool is_none() const { return constant_type() == "NoneType"; }
    [[nodiscard]] bool is_ellipsis() const { return constant_type() == "ellipsis"; }

    /// Null if the field is None.
    [[nodiscard]] const Node* child(Field wanted) const;
    [[nodiscard]] std::vector<const Node*> children(Field wanted) const;

    /// Empty if the field is None, or this kind has no such field.
    [[nodiscard]] std::string_view text(Leaf leaf) const;
    [[nodiscard]] std::string_view id() const { return text(Leaf::Id); }
    [[nodiscard]] std::string_view attr() const { return text(Leaf::Attr); }
    [[nodiscard]] std::string_view name() const { return text(Leaf::Name); }
    [[nodiscard]] std::string_view arg() const { return text(Leaf::Arg); }
    [[nodiscard]] std::string_view asname() const { return text(Leaf::Asname); }
    [[nodiscard]] std::string_view module() const { return text(Leaf::Module); }
    /// A str constant's value is the string itself; any other's is its repr.
    [[nodiscard]] std::string_view value() const { return text(Leaf::Value); }
    [[nodiscard]] std::string_view constant_type() const { return is(Ast::Constant) ? text(Leaf::Type) : ""; }
    /// "b" for `b` and for `a.b`.
    [[nodiscard]] std::string_view last_name() const { return is(Ast::Name) ? id() : attr(); }
};

/// Visits `root` and all below it, parents first. Returning false leaves that node's children out.
void walk(const Node& root, const std::function<bool(const Node&)>& visit);

/// Every node of that kind at or below `root`.
[[nodiscard]] std::vector<const Node*> find_all(const Node& root, Ast kind);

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
