// Remarks on changed code that breaks the examples of other files.
#pragma once

#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

/// A breakage goes under one rule, by how its first example fails.
enum class Symptom { Stops, Differs };

[[nodiscard]] Remarks breakage_remarks(const Facts& facts, Symptom symptom);

/// The last frames of an exception that lie in the repository, and its text.
[[nodiscard]] Excerpt traceback_of(const examples::Exception& error);

}  // namespace docent::checks::rules
