// What docent can see for itself about a checker's error, and about the annotation behind it.
#pragma once

#include "checks/rules/typing/sites.hpp"

namespace docent::checks::typing {

/// Whether the source bears the error out with no inference: a literal that an annotation refuses, a name
/// that nothing binds, a call that a plain function of the project's cannot take. `culprit` may be null.
[[nodiscard]] bool is_confirmed(const Change& change, const ChangedFile& file, const Diagnostic& error,
                                const Site* culprit);

/// Whether the annotation is the very one that the guards, the docstring and the values seen agree on.
[[nodiscard]] bool is_supported(const rules::Facts& facts, const Site& site);

/// Offers what the evidence would write in the place of an annotation that is blamed for an error.
void propose_types(rules::Remark& remark, const rules::Facts& facts, const Site& site);

/// Whether the code at fault lies in a `try` or a `with ...raises`, and so may be meant to fail.
[[nodiscard]] bool expects_failure(const Module& module, const Diagnostic& error);

}  // namespace docent::checks::typing
