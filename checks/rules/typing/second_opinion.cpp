#include "checks/rules/typing/second_opinion.hpp"

#include "checks/python/types/mending.hpp"
#include "checks/python/types/simplify.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/rules/retype.hpp"

namespace docent::checks::typing {

const evidence::Suggestion& SecondOpinion::suggestion_for(const Site& site) {
    const auto [entry, is_first] = suggestions_.try_emplace(site.annotation);
    evidence::Suggestion& found = entry->second;
    if (!is_first || site.kind == Site::Kind::Variable) return found;
    const evidence::Subject subject = evidence::subject_of(scope_of(site), *site.owner);
    if (site.kind == Site::Kind::Result) {
        found = evidence::suggest_result(usage_, subject);
    } else if (const auto parameter = semantic::parameter(*site.owner, site.name)) {
        found = evidence::suggest_parameter(usage_, subject, *parameter);
        // That no test passes a value does not show a caller wrong to allow it.
        const evidence::Type passed = evidence::passed_by_callers(subject, *parameter);
        if (is_part_of(found.best(), passed)) found.types.insert(found.types.begin(), passed);
    }
    return found;
}

bool SecondOpinion::supports(const Site& site) {
    const evidence::Type likely = suggestion_for(site).settled();
    return likely.known() &&
           identity(likely) == identity(evidence::read_annotation(scope_of(site), *site.annotation));
}

void SecondOpinion::propose(rules::Remark& remark, const Site& site) {
    const evidence::Type declared = evidence::read_annotation(scope_of(site), *site.annotation);
    std::vector<evidence::Type> types = suggestion_for(site).types;
    if (!types.empty()) types.insert(types.begin(), mended(declared, types.front()));
    // `object` would silence the checker and say nothing.
    std::erase_if(types, [](const evidence::Type& type) { return type.is("object") || !is_complete(type); });
    add_retypings(remark, scope_of(site), *site.annotation, distinct_from(declared, std::move(types)),
                  [&](const evidence::Type&) { return remark.message; });
}

}  // namespace docent::checks::typing
