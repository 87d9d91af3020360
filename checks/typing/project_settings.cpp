#include "checks/typing/project_settings.hpp"

#include <algorithm>

#include <re2/re2.h>

namespace docent::checks::typing {

std::string mypy_config_file(const Snapshot& files) {
    static const RE2 kSection(R"((?m)^\s*\[+\s*(tool\.)?mypy\b)", RE2::Latin1);
    for (const char* name : {"mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"}) {
        if (RE2::PartialMatch(files.read(name).value_or(""), kSection)) return name;
    }
    return {};
}

int oldest_minor(const Snapshot& files, const Interpreter& python) {
    // The oldest that ruff can target.
    constexpr int kOldestKnown = 7;
    // For a project that does not say: old enough that no fix relies on the newest interpreters.
    constexpr int kAssumed = 10;
    static const RE2 kDeclarations[] = {
        {R"((?m)(?:requires-python|python_requires|^python)\s*=[^\n]*?(?:>=?|~=?|==|\^)\s*3\.(\d\d?))",
         RE2::Latin1},
        {R"(target[-_]version\s*=\s*\[?\s*["']py3(\d\d?))", RE2::Latin1}};
    for (const RE2& declaration : kDeclarations) {
        for (const char* name : {"pyproject.toml", "setup.cfg", "setup.py", "ruff.toml", ".ruff.toml"}) {
            int minor = 0;
            if (RE2::PartialMatch(files.read(name).value_or(""), declaration, &minor)) {
                return std::max(kOldestKnown, std::min(minor, python.minor));
            }
        }
    }
    return std::min(kAssumed, python.minor);
}

}  // namespace docent::checks::typing
