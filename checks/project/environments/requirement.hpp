// A package that a project asks for, reduced to what is safe to hand to an installer.
#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "checks/python/interpreter/interpreter.hpp"
#include "checks/system/workspace/cache.hpp"

namespace docent::checks::environments {

using Texts = std::vector<std::string>;
/// By the package's name, as `distribution_name` spells it.
using Versions = std::map<std::string, std::string>;

struct Requirement {
    std::string name;
    Texts extras;
    Texts versions;           ///< Such as ">=1.2". All of them must hold.
    std::vector<int> minors;  ///< The Pythons 3.N under which it applies. For `python`, those that it allows.
    bool met = false;         ///< By what was said to be installed.
    bool required = false;    ///< The project's own code needs it, and not just its tests or its manual.

    /// "name[extra]>=1.2,<2"
    [[nodiscard]] std::string text() const;
};

/// Takes requirements apart with Python's `packaging`, whose answers are cached.
class RequirementReader {
public:
    RequirementReader(const Pythons& pythons, const Cache& cache, std::stop_token stop)
        : pythons_(pythons), cache_(cache), stop_(std::move(stop)) {}

    /// Nothing for a text that names a URL or a path, or that is no requirement at all.
    [[nodiscard]] Result<std::vector<std::optional<Requirement>>> read(const Texts& texts,
                                                                       const Versions& installed = {}) const;
    /// Every N for which docent runs Python 3.N, the newest first.
    [[nodiscard]] std::vector<int> minors() const;

private:
    const Pythons& pythons_;
    const Cache& cache_;
    std::stop_token stop_;
};

}  // namespace docent::checks::environments
