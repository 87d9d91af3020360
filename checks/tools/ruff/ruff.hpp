// Runs ruff, under docent's settings and never the repository's.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checks/fixes/proposal.hpp"
#include "checks/project/change.hpp"

namespace docent::checks::tools {

struct Lint {
    enum class Kind {
        LegacyForm,       ///< `List[int]`, `Optional[int]`.
        LegacyImport,     ///< From `typing`, of what has another home.
        TypeOnlyImport,   ///< Outside `if TYPE_CHECKING:`.
        NewerAnnotation,  ///< One that the oldest Python would evaluate, and cannot.
        NewerGrammar,     ///< What it cannot parse.
        EarlyName,        ///< A name that is not bound where it is evaluated.
        GuardedName       ///< An import under `if TYPE_CHECKING:` whose name is evaluated.
    };
    Kind kind;
    Span span;
    std::vector<Splice> fix;
};

/// Those of these `kinds`, by path, with fixes that suit Python 3.`minor`.
[[nodiscard]] Result<std::map<std::string, std::vector<Lint>>> run_ruff(
    const std::vector<const ChangedFile*>& files, const std::set<Lint::Kind>& kinds, int minor,
    const Runtime& runtime);

}  // namespace docent::checks::tools
