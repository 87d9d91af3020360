#include "checks/project/environments/installers.hpp"

#include <sys/stat.h>

#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"

namespace docent::checks::environments {

namespace fs = std::filesystem;

namespace {

using Progress = std::function<void(std::string_view)>;

/// Enough to compile a large package from source.
constexpr std::chrono::hours kInstallTime{6};

Result<void> run_installer(const Recipe& recipe, std::vector<std::string> argv, const Progress& progress) {
    process::Command command{.argv = std::move(argv),
                             .environment = process::inherited_without_settings(),
                             .directory = recipe.source.parent_path(),
                             .timeout = kInstallTime,
                             .on_output = progress};
    // A sandbox may read the result as another user.
    command.prepare = []() -> const char* {
        ::umask(022);
        return nullptr;
    };
    const auto ran = process::run(command);
    if (!ran) return std::unexpected(ran.error());
    if (ran->succeeded()) return {};
    return std::unexpected(
        Failure{.kind = Failure::Kind::User,
                .message = {.key = "env.install-failed",
                            .args = {{"name", recipe.name}, {"source", recipe.source}},
                            .excerpts = {{.label = "env.installer-said", .text = ran->complaint()}}}});
}

Result<void> install_with_conda(const Recipe& recipe, const fs::path& prefix, const Progress& progress) {
    const fs::path program = process::find_program("micromamba")
                                 .or_else([] { return process::find_program("mamba"); })
                                 .or_else([] { return process::find_program("conda"); })
                                 .value_or(process::tool("micromamba"));
    return run_installer(
        recipe, {program, "env", "create", "--yes", "--prefix", prefix, "--file", recipe.source}, progress);
}

Result<void> install_with_pip(const Recipe& recipe, const fs::path& prefix, const Progress& progress) {
    const auto base =
        recipe.base_python.empty() ? process::tool("python") : process::find_program(recipe.base_python);
    if (!base) return fail(Failure::Kind::User, "python.not-found", {{"python", recipe.base_python}});
    std::vector<std::string> pip{prefix / "bin/python",
                                 "-I",
                                 "-m",
                                 "pip",
                                 "install",
                                 "--no-input",
                                 "--disable-pip-version-check",
                                 "--requirement",
                                 recipe.source};
    if (!recipe.wheels.empty()) {
        if (!fs::is_directory(recipe.wheels))
            return fail(Failure::Kind::User, "env.missing-path", {{"path", recipe.wheels}});
        pip.insert(pip.end(), {"--no-index", "--find-links", fs::absolute(recipe.wheels)});
    }
    return run_installer(recipe, {*base, "-I", "-m", "venv", prefix}, progress).and_then([&] {
        return run_installer(recipe, pip, progress);
    });
}

}  // namespace

Result<void> install(const Recipe& recipe, const fs::path& prefix, const Progress& progress) {
    return recipe.origin == Origin::Conda ? install_with_conda(recipe, prefix, progress)
                                          : install_with_pip(recipe, prefix, progress);
}

}  // namespace docent::checks::environments
