// How far one of mypy's errors can be taken for a mistake in the code.
#pragma once

#include "checks/python/syntax/module.hpp"
#include "checks/typing/typing.hpp"

namespace docent::checks::typing {

/// It only follows from something else: an import that mypy could not see into, or an invalid annotation.
[[nodiscard]] bool is_side_effect(const Diagnostic& error, const Module& module, const Checked& checked);

/// It asks for a style that mypy can follow, and says nothing against the code: a variable reused for
/// another type, an empty list with no annotation, a fallback import. Only who runs mypy has agreed to that.
[[nodiscard]] bool is_pedantic(const Diagnostic& error, const Module& module);

/// It is about a variable that was reused above, which mypy still takes for its first type, or about a
/// name that the base already uses without mypy finding it.
[[nodiscard]] bool repeats_pedantry(const Diagnostic& error, const Module& module, const Checked& checked);

/// The line fails when it runs, whatever its types were meant to be.
[[nodiscard]] bool is_certain(const Diagnostic& error);

/// A checker's own words, under its name.
[[nodiscard]] Excerpt quotation(const Diagnostic& error, std::string words);

/// Whether an error that docent cannot confirm is still one: the project's own run fails, or the preset asks.
[[nodiscard]] bool must_pass(const Checked& checked, const Settings& settings);

}  // namespace docent::checks::typing
