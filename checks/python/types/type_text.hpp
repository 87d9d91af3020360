// Reads types from text: annotations, the words of a docstring, and the names that a run reports.
#pragma once

#include <string_view>

#include "checks/python/types/scope.hpp"

namespace docent::checks::evidence {

/// Quoted or not. Text that is no type gives the unknown type, here and below.
[[nodiscard]] Type read_annotation(const Scope& scope, const Node& annotation);

/// As people write types in docstrings: "list of int, optional", "str or None", ":class:`Path`".
[[nodiscard]] Type read_documented(const Scope& scope, std::string_view text);

/// The type of a value that was seen at run time, written with full names.
[[nodiscard]] Type read_observed(const Scope& scope, std::string_view text);

/// A string as Python source, in double quotes.
[[nodiscard]] std::string quoted(std::string_view value);

}  // namespace docent::checks::evidence
