// The places in a file that carry an annotation.
#pragma once

#include <string>
#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::typing {

struct Site {
    enum class Kind { Parameter, Result, Variable };
    Kind kind = Kind::Variable;
    const ChangedFile* file = nullptr;
    const Definition* owner = nullptr;  ///< The function, or the definition that holds the variable.
    std::string name;                   ///< Of the parameter, the function or the variable: "x" for `self.x`.
    const Node* annotation = nullptr;

    [[nodiscard]] LineRange lines() const { return annotation->span.lines(); }
    [[nodiscard]] std::string source() const { return std::string(file->head->source(*annotation)); }
    /// Tells it from the others of its owner.
    [[nodiscard]] std::string label() const { return kind == Kind::Result ? "return" : name; }
};

/// All of the head's, in source order.
[[nodiscard]] std::vector<Site> all_sites(const ChangedFile& file);

/// Those that the change added or altered; not one that only shares a line with an edit.
[[nodiscard]] std::vector<Site> changed_sites(const ChangedFile& file);

/// Null if none of them holds that position.
[[nodiscard]] const Site* site_at(const std::vector<Site>& sites, Position at);

/// The parts of an annotation that stand for types: not what `Literal` lists or `Annotated` attaches.
[[nodiscard]] std::vector<const Node*> type_parts(const Module& module, const Node& annotation);

/// What is between the brackets of a Subscript.
[[nodiscard]] std::vector<const Node*> type_arguments(const Node& subscript);

/// Whether the module's annotations are left unevaluated, so that any syntax is safe in them.
[[nodiscard]] bool defers_annotations(const ChangedFile& file);

/// mypy's errors in a file; none if it did not check it.
[[nodiscard]] const std::vector<Diagnostic>& errors_in(const rules::Facts& facts, const ChangedFile& file);

}  // namespace docent::checks::typing
