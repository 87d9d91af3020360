// Where a repository keeps its Python packages.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checks/model/settings.hpp"

namespace docent::checks {

class Documents;

/// The top of the repository, or a folder with packaging or tool settings of its own.
struct Subproject {
    std::string folder;
    std::string name;    ///< Of its distribution, in lower case with hyphens; empty if it has none.
    std::string source;  ///< The file that gives the name.
    std::optional<int> oldest_minor;  ///< N of the oldest Python 3.N that it says it supports.
    std::string oldest_source;
    bool oldest_is_a_guess = false;  ///< Only a linter's or a formatter's target says so.
    /// The distributions that installing it brings, named as `name` is. Unset if no file tells them all.
    std::optional<std::vector<std::string>> dependencies;
    std::vector<std::string> backports;  ///< Those of them that only Pythons below some version get.
    std::vector<std::string> optional_dependencies;          ///< Those of its extras for users.
    std::vector<std::string> development_dependencies;       ///< Those of extras such as `dev` and `docs`.
    std::map<std::string, std::vector<std::string>> extras;  ///< Both kinds, by the extra.
    std::string dependencies_source;
};

/// A folder that must be on sys.path.
struct ImportRoot {
    std::string folder;
    std::string source;     ///< The file that says so; empty if the folders' names and contents do.
    bool declared = false;  ///< A folder in it is a package even with no `__init__.py`.
};

struct Layout {
    std::vector<Subproject> subprojects;  ///< Sorted, so the top is first.
    std::vector<ImportRoot> roots;        ///< In the order of sys.path.

    /// The innermost one that holds the path.
    [[nodiscard]] const Subproject& subproject_of(std::string_view path) const;
    /// That of the innermost subproject that says.
    [[nodiscard]] std::optional<int> oldest_minor(std::string_view path) const;
};

/// As package indexes compare it: "zope-interface" for "Zope.Interface".
[[nodiscard]] std::string distribution_name(std::string_view written);

/// Finds the subprojects that a workspace lists, that lie near the top, or that hold one of `paths`.
[[nodiscard]] Layout read_layout(Documents& documents, const Settings& settings,
                                 const std::vector<std::string>& paths);

}  // namespace docent::checks
