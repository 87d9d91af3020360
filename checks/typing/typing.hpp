// Runs a type checker and ruff on a change, and on its base where that is needed to tell what is new.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "checks/examples/examples.hpp"
#include "checks/fixes/older_python.hpp"
#include "checks/model/need.hpp"
#include "checks/project/change.hpp"
#include "checks/tools/ruff/ruff.hpp"
#include "checks/tools/type_checker/diagnostic.hpp"

namespace docent::checks::typing {

using tools::Checked;
using tools::Diagnostic;
using tools::Lint;
using tools::Scrutiny;

struct Runs;

struct Results {
    std::vector<NotChecked> not_checked;
    std::map<std::string, Checked> files;  ///< By path. A file that was not checked is absent.
    std::vector<ChangedFile> callers;      ///< The unchanged ones among `files`. Each has a new error.
    /// By index into Catalogue::blocks. Spans are positions in Block::code.
    std::map<std::size_t, Checked> examples;
    std::map<std::string, std::vector<Lint>> lints;  ///< By path.
    /// By path: the packages that it newly needs in order to be imported, and that the project does not
    /// declare.
    std::map<std::string, std::set<std::string>> undeclared;
    int oldest_minor = 0;                ///< Fixes must work on Python 3.N.
    bool evaluates_annotations = false;  ///< The environment's Python does, as it imports a module.
    bool guards_imports = false;         ///< Fixes should put type-only imports under TYPE_CHECKING.
    std::shared_ptr<const Runs> runs;    ///< For a re-check to reuse.
};

/// The oldest Python that the file's project says it supports, before the change and after it.
[[nodiscard]] std::optional<fixes::OldestPython> oldest_python(const Change& change, std::string_view path);

/// Does only the work that `needs` calls for. Never fails: what could not run is in `not_checked`.
/// When fixes are re-checked, `earlier` has the facts from before them, and whatever they cannot have
/// affected is taken from it.
[[nodiscard]] Results run(const Change& change, const examples::Catalogue& catalogue,
                          const std::set<Need>& needs, const Runtime& runtime, const Results* earlier);

}  // namespace docent::checks::typing
