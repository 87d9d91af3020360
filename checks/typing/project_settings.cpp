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

int oldest_minor(const Layout& layout, const Interpreter& python) {
    // The oldest that ruff can target.
    constexpr int kOldestKnown = 7;
    // For a project that does not say: old enough that no fix relies on the newest interpreters.
    constexpr int kAssumed = 10;
    return std::clamp(layout.oldest_minor("").value_or(kAssumed), kOldestKnown,
                      std::max(kOldestKnown, python.minor));
}

}  // namespace docent::checks::typing
