// The named Python environments that an operator made, and which repositories may use each.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "checks/system/disk/descriptor.hpp"

namespace docent::checks::environments {

enum class Origin {
    Conda,   ///< Built from an environment.yml.
    Pip,     ///< Built from a requirements.txt.
    Adopted  ///< An existing prefix, which docent never changes or removes.
};

struct Recipe {
    std::string name;
    Origin origin = Origin::Adopted;
    std::filesystem::path source;           ///< The file, or the prefix.
    std::vector<std::string> repositories;  ///< Each is `owner/name`, `owner/*` or `*`.
    std::filesystem::path base_python;      ///< For pip: the Python to build on; empty for docent's own.
    std::filesystem::path wheels;           ///< For pip: install from this folder alone, if set.
    bool replace = false;                   ///< Take the place of an environment of this name.
};

struct Environment {
    std::string name;
    Origin origin = Origin::Adopted;
    std::filesystem::path source;
    std::vector<std::string> repositories;
    std::filesystem::path python;
    std::string version;
};

/// What an operator offers for automatic environments.
struct PackageOffer {
    std::string packages;                   ///< As in Host; empty if there are none.
    std::vector<std::string> repositories;  ///< Those that may use a private source, as in Recipe.
};

/// A request's `environment`, and its host's `python` and `packages`.
struct Choice {
    std::string environment;
    std::filesystem::path python;
    std::string packages;
};

[[nodiscard]] std::string_view name_of(Origin origin);
/// `patterns` are as in Recipe::repositories.
[[nodiscard]] bool may_use(const std::vector<std::string>& patterns, std::string_view repository);

/// Reads the disk on every call, so a running server sees what `docent env` does.
class Registry {
public:
    explicit Registry(const std::filesystem::path& data_dir);

    /// The interpreter for Host::python. `repository` is `owner/name`, or empty on the command line,
    /// where any environment may be used. A failure gives the command that would mend it.
    [[nodiscard]] Result<std::filesystem::path> python_for(std::string_view name,
                                                           std::string_view repository) const;

    /// What a repository gets whose docent.yml names `name`, or none.
    [[nodiscard]] Result<Choice> choose(const std::string& name, std::string_view repository,
                                        const PackageOffer& offer) const;

    /// The environment appears whole or not at all. `progress` gets the installer's output.
    [[nodiscard]] Result<Environment> create(
        const Recipe& recipe, const std::function<void(std::string_view)>& progress = {}) const;
    /// Replaces the list of repositories that may use it.
    [[nodiscard]] Result<Environment> allow(std::string_view name,
                                            const std::vector<std::string>& repositories) const;
    [[nodiscard]] Result<std::vector<Environment>> list() const;
    [[nodiscard]] Result<void> remove(std::string_view name) const;

private:
    [[nodiscard]] std::filesystem::path record_of(std::string_view name) const;
    [[nodiscard]] Result<Environment> load(std::string_view name) const;
    void save(const Environment& environment) const;
    [[nodiscard]] disk::Descriptor take_turn(std::string_view name) const;
    void remove_builds(std::string_view name, const std::filesystem::path& except = {}) const;

    std::filesystem::path root_;
};

}  // namespace docent::checks::environments
