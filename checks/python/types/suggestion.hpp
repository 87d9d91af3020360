// What to write for a parameter or a result, from all the evidence that there is.
#pragma once

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/clues.hpp"

namespace docent::checks::evidence {

/// The kind of evidence that settled a type, from most to least sure.
enum class Basis { DataModel, Inherited, Tests, Examples, Code, Docstring, Callers, Namesakes };

struct Suggestion {
    /// The best first; the others are for when a checker objects to it. Empty if the evidence gives nothing.
    std::vector<Type> types;
    Basis basis = Basis::Code;

    [[nodiscard]] Type best() const { return types.empty() ? Type{} : types.front(); }
    /// What a remark may rest on: a name that is typed so elsewhere is only a good guess.
    [[nodiscard]] Type settled() const { return basis == Basis::Namesakes ? Type{} : best(); }
};

/// Going by the annotations around the calls in its own module.
[[nodiscard]] Type passed_by_callers(const Subject& subject, const Parameter& given);

/// Neither looks at the annotation that may be there now.
[[nodiscard]] Suggestion suggest_parameter(const Usage& usage, const Subject& subject,
                                           const Parameter& parameter);
[[nodiscard]] Suggestion suggest_result(const Usage& usage, const Subject& subject);

}  // namespace docent::checks::evidence
