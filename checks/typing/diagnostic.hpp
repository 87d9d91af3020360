// What mypy and ruff say about one file or example.
#pragma once

#include <string>
#include <vector>

#include "checks/fixes/proposal.hpp"

namespace docent::checks::typing {

/// One of mypy's errors.
struct Diagnostic {
    Span span;
    std::string code;  ///< "arg-type"
    std::string message;
    std::string hint;    ///< mypy's notes on it.
    bool is_new = true;  ///< The base does not have it.

    /// A generic with no arguments, as opposed to the wrong number of them.
    [[nodiscard]] bool is_bare_generic() const {
        return code == "type-arg" && message.starts_with("Missing");
    }
    [[nodiscard]] bool is_miscount() const { return code == "type-arg" && !is_bare_generic(); }
    [[nodiscard]] bool is_about_ignore() const {
        return code == "unused-ignore" || code == "ignore-without-code";
    }
};

/// How far the project's own settings hold a file to mypy.
enum class Scrutiny { Excluded, Unconfigured, Configured };

struct Checked {
    std::vector<Diagnostic> errors;  ///< Never about an import that mypy could not follow.
    Scrutiny scrutiny = Scrutiny::Unconfigured;
    bool bans_bare_generics = false;
    std::vector<std::string> opaque_imports;   ///< Modules whose contents mypy took for `Any`.
    std::vector<std::string> missing_imports;  ///< Those of them that exist nowhere.
};

/// One of ruff's violations.
struct Lint {
    std::string code;  ///< "UP006"
    Span span;
    std::vector<Splice> fix;
};

}  // namespace docent::checks::typing
