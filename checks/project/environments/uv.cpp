// Wheels from PyPI, another index or a folder.
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/model/package_source.hpp"
#include "checks/project/environments/installer.hpp"
#include "checks/python/interpreter/installation.hpp"
#include "checks/system/disk/files.hpp"

namespace docent::checks::environments {

namespace {

class Uv final : public Installer {
public:
    explicit Uv(const Workshop& workshop) : workshop_(workshop) {}

    [[nodiscard]] bool prefers_locked() const override { return true; }
    [[nodiscard]] bool has_python(int minor) const override { return python(minor).has_value(); }

    [[nodiscard]] Result<std::expected<Solution, Conflict>> solve(
        int minor, const std::vector<Requirement>& requirements, const Versions& locked) const override {
        std::string asked;
        for (Requirement each : requirements) {
            // Without this extra, the package would fetch Node.js when it first runs.
            if (each.name == "pyright") each.extras.emplace_back("nodejs");
            asked += each.text() + "\n";
        }
        disk::write_file(workshop_.scratch / "asked.in", asked);
        // uv keeps what it can of the versions that its output file already holds.
        std::string preferred;
        for (const auto& [name, version] : locked) preferred += fmt::format("{}=={}\n", name, version);
        disk::write_file(workshop_.scratch / "solved.txt", preferred);
        const auto ran = pip({"compile", "asked.in", "--output-file=solved.txt", "--no-header",
                              "--no-annotate", fmt::format("--python-version=3.{}.99", minor), "--python",
                              workshop_.pythons.own.executable});
        if (!ran) return std::unexpected(ran.error());
        if (ran->succeeded()) return solution_in(ran->out, minor);
        if (!ran->err.contains("No solution found")) return workshop_.failure(ran->complaint());
        return std::expected<Solution, Conflict>(std::unexpect, conflict_in(ran->err));
    }

    /// Into an empty environment and in one go, since uv starts its Python and that would run any .pth file.
    [[nodiscard]] Result<std::filesystem::path> install(
        const Solution& solution, const std::filesystem::path& prefix,
        const std::filesystem::path& /*place*/) const override {
        const auto base = python(solution.minor);
        if (!base) return base;
        disk::write_file(workshop_.scratch / "solved.txt", solution.list);
        auto ran = uv({"venv", "--no-project", "--relocatable", "--python", *base, prefix});
        if (ran && ran->succeeded() && !solution.versions.empty())
            ran =
                pip({"install", "--no-deps", "--requirements=solved.txt", "--python", prefix / "bin/python"});
        if (!ran) return std::unexpected(ran.error());
        if (!ran->succeeded()) return workshop_.failure(ran->complaint());
        return base;
    }

private:
    [[nodiscard]] Result<process::Outcome> uv(Texts arguments, process::Environment variables = {}) const {
        arguments.append_range(Texts{"--no-config", "--no-python-downloads", "--no-progress", "--cache-dir",
                                     workshop_.downloads / "uv"});
        return workshop_.run("uv", std::move(arguments), std::move(variables));
    }

    [[nodiscard]] Result<process::Outcome> pip(Texts arguments) const {
        arguments.insert(arguments.begin(), "pip");
        arguments.emplace_back("--only-binary=:all:");
        process::Environment variables;
        const auto source = package_source_of(workshop_.packages);
        if (source == PackageSource::Wheels)
            arguments.append_range(Texts{"--offline", "--no-index", "--find-links", workshop_.packages});
        // It may hold a password, which every user of the machine could read in a command line.
        if (source == PackageSource::Index) variables["UV_DEFAULT_INDEX"] = workshop_.packages;
        return uv(std::move(arguments), std::move(variables));
    }

    /// docent's own, else one on PATH, else conda-forge's. A private source may mean a closed network.
    [[nodiscard]] Result<std::filesystem::path> python(int minor) const {
        if (minor == workshop_.pythons.own.minor) return workshop_.pythons.own.executable;
        const std::string name = fmt::format("python3.{}", minor);
        const auto found = inspect_python(name, workshop_.cache);
        if (found) return found->executable;
        if (workshop_.packages != "pypi") return std::unexpected(found.error());
        const auto fill = [&](const std::filesystem::path& folder) {
            const auto conda = make_micromamba(workshop_);
            return conda->solve(minor, {}, {}).and_then([&](const auto& solution) -> Result<void> {
                if (!solution) return std::unexpected(found.error());
                return conda
                    ->install(*solution, folder / "prefix", workshop_.cache.place("pythons", name) / "prefix")
                    .transform([](const auto&) {});
            });
        };
        return workshop_.cache.folder("pythons", name, fill)
            .transform([](const std::filesystem::path& entry) { return entry / "prefix/bin/python"; });
    }

    static Solution solution_in(std::string_view output, int minor) {
        static const RE2 kPin(R"(([\w.-]+)==([\w.!+]+))");
        Solution solution{.minor = minor};
        for (const std::string_view line : absl::StrSplit(output, '\n')) {
            std::string name;
            std::string version;
            if (!RE2::FullMatch(line, kPin, &name, &version)) continue;
            solution.versions[name] = version;
            solution.list += fmt::format("{}\n", line);
        }
        return solution;
    }

    static Conflict conflict_in(std::string_view said) {
        static const RE2 kWord(R"(([a-z0-9][a-z0-9-]*))");
        Conflict conflict;
        for (std::string word; RE2::FindAndConsume(&said, kWord, &word);) conflict.involved.push_back(word);
        return conflict;
    }

    const Workshop& workshop_;
};

}  // namespace

std::unique_ptr<Installer> make_uv(const Workshop& workshop) {
    return std::make_unique<Uv>(workshop);
}

}  // namespace docent::checks::environments
