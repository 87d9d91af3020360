// One pass of both checkers and the rules over one version of a change.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "checks/project/loader.hpp"
#include "checks/reach/reach.hpp"
#include "checks/rules/rule.hpp"
#include "checks/tools/tracer/tracer.hpp"

namespace docent::checks {

/// A finding that has neither its id nor a verified fix yet.
struct Draft {
    Finding finding;
    /// Equal for the same flaw in another version of the file. Twins in one definition share it.
    std::string key;
    std::optional<Proposal> proposal;
    bool preexisting = false;
    std::deque<rules::Fallback> fallbacks;

    /// Makes the first fallback the proposal. False if there is none.
    bool take_next_fix();
};

struct Analysis {
    LoadedChange loaded;
    examples::Catalogue catalogue;
    std::shared_ptr<const reach::Reach> reach = std::make_shared<reach::Reach>();
    examples::Results examples;
    std::vector<NotChecked> unreached;  ///< Those of `examples` that are about other files.
    typing::Results typing;
    std::shared_ptr<const evidence::TestCalls> test_calls;
    std::vector<Draft> drafts;  ///< In the order of the rules.
    std::vector<NotChecked> not_checked;
};

[[nodiscard]] evidence::Usage usage_of(const Analysis& analysis);

/// `earlier` is the analysis that this one re-checks, if any. A checker or a rule that fails is in
/// `not_checked`, and hides nothing of the others. Tests run only if neither it nor `test_calls` has their
/// calls.
[[nodiscard]] Analysis analyse(LoadedChange loaded, const Runtime& runtime, const Analysis* earlier,
                               const std::shared_ptr<const evidence::TestCalls>& test_calls = nullptr);

}  // namespace docent::checks
