// Tells the errors that a change brought from those that its base already had.
#pragma once

#include <vector>

#include "checks/typing/typing.hpp"

namespace docent::checks::typing {

/// One file's errors in both versions. `head` is null for a deleted file, whose `file` has only a base.
struct ErrorPair {
    const ChangedFile* file = nullptr;
    std::vector<Diagnostic>* head = nullptr;
    std::vector<Diagnostic> base;
};

/// Clears `is_new` where the base has the same error, even if its line moved or was rewritten, its
/// definition was renamed or moved to another file, or the checker words it differently. One error of the
/// base excuses one of the head.
void mark_old_errors(const std::vector<ErrorPair>& files);

/// The same for an example whose code is equal in both versions.
void mark_old_errors(std::vector<Diagnostic>& head, std::vector<Diagnostic> base);

}  // namespace docent::checks::typing
