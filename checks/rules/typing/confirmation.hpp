// What docent can see for itself about a checker's error.
#pragma once

#include "checks/rules/typing/sites.hpp"

namespace docent::checks::typing {

/// Whether the source bears the error out with no inference: a literal that an annotation refuses, a name
/// that nothing binds, a call that a plain function of the project's cannot take. `culprit` may be null.
[[nodiscard]] bool is_confirmed(const Change& change, const ChangedFile& file, const Diagnostic& error,
                                const Site* culprit);

/// Whether the code at fault lies in a `try` or a `with ...raises`, and so may be meant to fail.
[[nodiscard]] bool expects_failure(const Module& module, const Diagnostic& error);

}  // namespace docent::checks::typing
