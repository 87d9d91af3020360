// What a repository's files say about its packages, as they write it. None of it is trusted yet.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "checks/project/commands/documents.hpp"
#include "checks/project/environments/requirement.hpp"
#include "checks/project/layout.hpp"

namespace docent::checks::environments {

struct Wish {
    std::string text;  ///< Meant to be a requirement in the form of PEP 508.
    bool required = false;
    bool own = false;  ///< A release of the project itself, for the parts that must be compiled.
};

struct Wishes {
    std::vector<Wish> packages;       ///< The most important first.
    Texts conda_packages;             ///< From environment.yml: conda's names, in the form of PEP 508.
    std::set<std::string> elsewhere;  ///< Packages that are to come from a URL, a path or another index.
    Texts ignored;                    ///< Lines that tell an installer where to look.
    Texts pythons;                    ///< Such as "python>=3.9". All of them must hold.
    std::vector<int> tested_minors;   ///< From the classifiers.
    int usual_minor = 0;              ///< From .python-version.
    Versions locked;
};

/// Reads the top of the repository, the subprojects that hold one of `paths`, and those that they need.
[[nodiscard]] Wishes read_wishes(Documents& documents, const Layout& layout, const Texts& paths);

}  // namespace docent::checks::environments
