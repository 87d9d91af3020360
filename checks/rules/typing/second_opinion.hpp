// What the evidence would write in the place of an annotation that a checker's error leads to.
#pragma once

#include <map>

#include "checks/python/types/suggestion.hpp"
#include "checks/rules/typing/sites.hpp"

namespace docent::checks::typing {

/// Works each annotation out once.
class SecondOpinion {
public:
    explicit SecondOpinion(const rules::Facts& facts) : usage_(facts.usage), scopes_(*facts.change.head) {}

    /// Whether the annotation is the very one that the guards, the docstring and the values seen agree on.
    [[nodiscard]] bool supports(const Site& site);
    /// Offers other types as the fixes of a remark that blames the annotation.
    void propose(rules::Remark& remark, const Site& site);

private:
    [[nodiscard]] const evidence::Scope& scope_of(const Site& site) {
        return scopes_.of(site.file->path, site.file->head);
    }
    [[nodiscard]] const evidence::Suggestion& suggestion_for(const Site& site);

    const evidence::Usage& usage_;
    evidence::Scopes scopes_;
    std::map<const Node*, evidence::Suggestion> suggestions_;  // by annotation
};

}  // namespace docent::checks::typing
