// A type checker that is a program with a command line, and keeps no cache.
#pragma once

#include <re2/re2.h>

#include "checks/tools/type_checker/type_checker.hpp"

namespace docent::checks::tools {

/// Its probe is `check.py` in the tool's folder. Every pattern is searched for in `Diagnostic::text`.
class Program final : public TypeChecker {
public:
    struct Description {
        /// The words that start the copy in that environment; none if it has no copy.
        std::vector<std::string> (*installed)(const Interpreter&) = nullptr;
        std::vector<std::string> (*own)(const Interpreter&) = nullptr;
        const char* flags = "";     ///< Those of a command line that decide what is an error.
        const char* silencer = "";  ///< With `{}` for the code.
        std::vector<std::pair<Diagnostic::Kind, const char*>> kinds;  ///< The first that matches counts.
        const char* missing_import = "";                              ///< Captures the module.
        const char* opaque_import = "";  ///< The same for one that exists, but has no types.
        const char* about_any = "";
    };

    explicit Program(Description description) : is_(std::move(description)) {}

    [[nodiscard]] bool is_installed(const Interpreter& python) const override {
        return !is_.installed(python).empty();
    }
    [[nodiscard]] Result<Diagnoses> check_head(const Assignment& work) const override;
    [[nodiscard]] Result<Diagnoses> check_base(const Assignment& work) const override;

private:
    [[nodiscard]] Result<nlohmann::json> call(const Assignment& work, const Version& version) const;
    [[nodiscard]] Diagnoses read(const nlohmann::json& reply, const Assignment& work) const;

    Description is_;
};

/// The program of that name beside the interpreter, if it is there.
[[nodiscard]] std::vector<std::string> program_beside(const Interpreter& python, std::string_view name);

}  // namespace docent::checks::tools
