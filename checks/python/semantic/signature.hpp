// The parts of a `def`, and what kind of function it is.
#pragma once

#include <string_view>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::semantic {

struct Parameter {
    std::string_view name;
    const Node* node = nullptr;
    const Node* annotation = nullptr;
    const Node* fallback = nullptr;  ///< The default value.
    int position = -1;               ///< Among a caller's positional arguments; -1 if it cannot be one.
    bool variadic = false;           ///< `*args` or `**kwargs`.
};

/// In source order, without the `self` or `cls` of a method.
[[nodiscard]] std::vector<Parameter> parameters(const Definition& function);
[[nodiscard]] std::optional<Parameter> parameter(const Definition& function, std::string_view name);
/// The argument of a call that goes to the parameter, if that can be told.
[[nodiscard]] const Node* argument_for(const Node& call, const Parameter& parameter);
/// What a method calls its instance; empty for any other function.
[[nodiscard]] std::string_view self_name(const Definition& function);

/// The punctuation of a `def` or `class` line, which the syntax tree leaves out.
struct Header {
    Span span;                        ///< From the keyword to just before the colon.
    std::optional<Position> closing;  ///< Just after the closing parenthesis.
};
[[nodiscard]] Header header(const Module& module, const Definition& definition);

/// From the end of a parameter with a default, over its `=` and the spaces around that.
[[nodiscard]] Span equals_sign(const Module& module, const Parameter& given);

[[nodiscard]] bool is_getter(const Definition& function);
[[nodiscard]] bool is_setter(const Definition& function);
/// The other half of a property, or null.
[[nodiscard]] const Definition* getter_of(const Module& module, const Definition& setter);
[[nodiscard]] const Definition* setter_of(const Module& module, const Definition& getter);

/// Whether it is an overload, or the implementation that follows them.
[[nodiscard]] bool is_overloaded(const Module& module, const Definition& function);
/// Whether it is abstract, or its body does nothing but pass, raise or return None.
[[nodiscard]] bool is_placeholder(const Definition& function);
/// Whether a decorator may change what callers pass or get.
[[nodiscard]] bool is_wrapped(const Definition& function);
/// Whether users of the module are meant to call it. A public class's `__init__` counts.
[[nodiscard]] bool is_public(const Module& module, const Definition& definition);
/// The names in `__all__`.
[[nodiscard]] std::vector<std::string_view> exports(const Module& module);

/// The parameters that have no annotation.
[[nodiscard]] std::vector<Parameter> bare_parameters(const Definition& function);
/// Whether it lacks an annotation, and no type comment makes up for that.
[[nodiscard]] bool lacks_annotations(const Module& module, const Definition& function);

/// The same for a public function, whose overloads may speak for it.
[[nodiscard]] bool is_unannotated_api(const Module& module, const Definition& function);

/// The functions defined directly in a class.
[[nodiscard]] std::vector<const Definition*> methods(const Module& module, const Node& class_def);
/// The definition that a `def` or `class` statement makes.
[[nodiscard]] const Definition& definition_of(const Module& module, const Node& statement);

}  // namespace docent::checks::semantic
