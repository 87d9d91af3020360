// Gathers what the code, the docstring and the examples say about a parameter or a result.
#pragma once

#include <string_view>
#include <vector>

#include "checks/python/types/scope.hpp"
#include "checks/python/types/usage.hpp"

namespace docent::checks::evidence {

/// One type that a test run showed.
struct Sighting {
    Type type;
    std::string test;
    bool credible = false;  ///< It is more than one test's trick.
    bool common = false;    ///< Several tests showed it.
    bool lone = false;      ///< It rests on one test, whose doing it may be: an odd argument, or a callback.
    bool patched = false;   ///< Only tests that replace parts of the project showed it.
};

struct Clue {
    /// The first six describe the whole type, the most reliable first. The others are values that occur.
    enum class Source {
        DataModel,
        Guard,        ///< The function lets only these classes through.
        SetterGuard,  ///< The property's setter does.
        Getter,
        Setter,
        Docstring,
        Handled,    ///< A branch of the function is for this class.
        Namesakes,  ///< The module's other functions take this for the name.
        Returned,
        Yielded,    ///< The function is a generator.
        Nothing,    ///< It has no `return` with a value.
        Something,  ///< It returns a value that is not None, of an unknown type.
        Passed,     ///< By the examples.
        Received,   ///< By the examples.
        Tested,     ///< Passed in the tests.
        Seen,       ///< Returned or yielded in the tests.
        Default
    };
    Source source;
    Type type;
    std::vector<Sighting> sightings;  ///< Those behind what the tests showed.

    [[nodiscard]] bool describes() const { return source <= Source::Docstring; }
};

using Clues = std::vector<Clue>;

/// A function as it is declared and as it is implemented. The two differ for a `.pyi` stub.
struct Subject {
    const Scope* scope = nullptr;
    const Definition* function = nullptr;
    const Scope* code_scope = nullptr;
    const Definition* code = nullptr;  ///< Null if a stub has no implementation in Python.
};

/// The scope of the `.py` file beside a stub, or null; for any other file, its own.
[[nodiscard]] const Scope* implementation_of(const Scope& scope);
[[nodiscard]] Subject subject_of(const Scope& scope, const Definition& function);

/// What these second arguments of `isinstance` stand for.
[[nodiscard]] Type classes_in(const Scope& scope, const std::vector<const Node*>& nodes);

/// Neither looks at the other half of a property's annotations.
[[nodiscard]] Clues parameter_clues(const Usage& usage, const Subject& subject, std::string_view name);
/// `trust_parameters` says whether the function's own annotations may be used to type what it returns.
[[nodiscard]] Clues result_clues(const Usage& usage, const Subject& subject, bool trust_parameters);

/// Whether a `# type: ignore` on these lines says that the author knows of a mismatch.
[[nodiscard]] bool is_excused(const Module& module, LineRange lines);

/// Whether a setter stores something made from its argument, so that its getter may have another type.
[[nodiscard]] bool converts_its_value(const Definition& setter);

}  // namespace docent::checks::evidence
