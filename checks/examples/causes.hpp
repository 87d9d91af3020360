// Tells a failure that the environment caused from one that the code did.
#pragma once

#include <optional>
#include <string>

#include "checks/examples/conventions.hpp"
#include "checks/examples/reply.hpp"
#include "checks/project/change.hpp"

namespace docent::checks::examples {

class Causes {
public:
    Causes(const Change& change, const Runtime& runtime) : change_(change), runtime_(runtime) {}

    /// Why a block's failure, or a module's on import, says nothing about the change.
    [[nodiscard]] std::optional<Message> excuse(const Block& block, const Run& run,
                                                const Loading& loading) const;
    [[nodiscard]] std::optional<Message> excuse_import(const std::string& path, const Stop& stop) const;
    /// Why examples are not checked after their set-up raised this.
    [[nodiscard]] Message excuse_setup(const std::string& path, const Exception& error) const;

    /// What kept the project's own runner from a file, so that docent's stood in. Empty if nothing did.
    [[nodiscard]] static std::string lack_of_runner(const Loading& loading);

    /// Whether the change wrote the line of the repository that raised.
    [[nodiscard]] bool raised_by_change(const Exception& error) const;

private:
    /// Names a package that is not installed, and the command that would mend it.
    [[nodiscard]] Message missing_dependency(const std::string& module) const;
    [[nodiscard]] bool is_project_module(const std::string& module, const std::string& importer) const;
    [[nodiscard]] std::optional<Message> lack(const std::string& path, const Exception& error) const;
    [[nodiscard]] std::optional<Message> lack_of_module(const std::string& path,
                                                        const Exception& error) const;
    [[nodiscard]] std::optional<Message> lack_of_names(const Block& block, const Exception& error,
                                                       const Loading& loading) const;
    [[nodiscard]] Message old_python(const Exception& error) const;

    const Change& change_;
    const Runtime& runtime_;
};

/// Whether a module that the repository lacks is, by its name or its sources, one that a build makes.
[[nodiscard]] bool is_made_by_build(const std::string& module, const Project& project);

/// The name that a NameError is about; empty for any other exception.
[[nodiscard]] std::string undefined_name(const Exception& error);

}  // namespace docent::checks::examples
