// Runs the project's own tests in the sandbox, to see which types pass through its functions.
#pragma once

#include <optional>
#include <vector>

#include "checks/project/change.hpp"
#include "checks/python/types/usage.hpp"

namespace docent::checks::tools {

struct Trace {
    evidence::TestCalls calls;
    int tests = 0;
    std::optional<Message> trouble;  ///< Why there is less evidence than the tests could give.
};

/// The modules in which a change wrote the annotation of a parameter or a result. None in an audit.
[[nodiscard]] std::vector<const ChangedFile*> newly_annotated(const Change& change);

/// Watches every function of these files of the change. Where the change left all code as it was, the base
/// is traced instead of the head, once for all reviews. Whether a test passes does not matter.
[[nodiscard]] Trace trace_tests(const Change& change, const std::vector<const ChangedFile*>& files,
                                const Runtime& runtime);

}  // namespace docent::checks::tools
