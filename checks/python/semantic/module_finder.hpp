// All that the model of Python needs from a project: how to get from a name to a module.
#pragma once

#include <optional>
#include <string>

#include "checks/python/syntax/module.hpp"

namespace docent::checks {

struct ModuleName {
    std::string root;    ///< The folder that must be on sys.path; "" for the top of the repository.
    std::string dotted;  ///< "pkg.a" for pkg/a.py, "pkg" for pkg/__init__.py.
};

class ModuleFinder {
public:
    virtual ~ModuleFinder() = default;

    [[nodiscard]] virtual ModuleName module_name(std::string_view path) const = 0;
    /// The .py (or else .pyi) file that `importer` gets for a module name, which may be relative.
    [[nodiscard]] virtual std::optional<std::string> locate(std::string_view module,
                                                            std::string_view importer) const = 0;
    /// N of the oldest Python 3.N that the project says a file must run on.
    [[nodiscard]] virtual std::optional<int> oldest_minor(std::string_view path) const = 0;
    /// Null if the file is missing or unreadable.
    [[nodiscard]] virtual ModulePtr load(const std::string& path) const = 0;
};

}  // namespace docent::checks
