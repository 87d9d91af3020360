#include "checks/python/interpreter/installation.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"
#include "checks/system/sandbox/bubblewrap.hpp"
#include "embedded/probe.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

/// It lies beside the prefix, where no package can write.
fs::path mark_of(const fs::path& prefix) {
    return prefix.parent_path() / "python.json";
}

/// Changes when the file is replaced, or for a folder when a name in it comes or goes.
std::string stamp(const fs::path& path) {
    std::error_code missing;
    return fmt::format("{}@{} ", path.native(),
                       fs::last_write_time(path, missing).time_since_epoch().count());
}

bool is_script(const fs::path& program) {
    std::array<char, 2> start{};
    std::ifstream(program, std::ios::binary).read(start.data(), start.size());
    return start == std::array{'#', '!'};
}

Result<std::string> ask(const fs::path& program, std::string_view script) {
    const auto unusable = [&](const std::string& detail) {
        return fail(Failure::Kind::User, "python.unusable", {{"python", program}, {"detail", detail}});
    };
    // A shim, such as pyenv's, picks the interpreter by the environment and the working folder.
    const auto ran = process::run({.argv = {program, "-I", "-B", "-c", std::string(script)},
                                   .environment = process::inherited_without_settings(),
                                   .timeout = std::chrono::minutes(2),
                                   .output_bytes = 1 << 20});
    if (!ran) return unusable(ran.error().message.args.at("detail"));
    std::string answer = ran->out.substr(ran->out.rfind('\n') + 1);
    if (!ran->succeeded() || !nlohmann::json::parse(answer, nullptr, false).contains("prefixes")) {
        return unusable(ran->complaint());
    }
    return answer;
}

Result<nlohmann::json> facts_of(const fs::path& program, const Cache& cache) {
    const std::string_view script = embedded::probe().at("installation.py");
    const fs::path prefix = program.parent_path().parent_path();
    const std::string key = digest({script, stamp(program), stamp(fs::canonical(program)),
                                    stamp(prefix / "pyvenv.cfg"), stamp(prefix / "local/lib")});
    if (const auto known = cache.get("python", key); known && nlohmann::json::accept(*known)) {
        return nlohmann::json::parse(*known);
    }
    return ask(program, script).transform([&](const std::string& answer) {
        if (!is_script(program)) cache.put("python", key, answer);
        return nlohmann::json::parse(answer);
    });
}

/// Collects mounts, leaving out what a sandbox would see anyway.
class View {
public:
    void show_prefix(const fs::path& prefix) {
        const fs::path real = fs::canonical(prefix);
        const bool conda = fs::exists(real / "conda-meta");
        if (conda && !fs::exists(real / "envs") && !fs::exists(real / "pkgs")) {
            show(real);
        } else {
            // Any other prefix may be ~/.local or a project's folder, and conda's base holds the others.
            for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) show(real / part);
            if (conda) show(real / "share");
        }
        link(prefix, real);
    }

    void show(const fs::path& path) {
        if (fs::exists(path) && !shown(path))
            mounts_.push_back({.source = fs::canonical(path), .target = path});
    }

    /// A virtual environment's `python` may lead to the real one through links that lie anywhere.
    void show_way_to(fs::path program) {
        const fs::path real = fs::canonical(program);
        show(real);
        while (program != real) {
            link(program, real);
            const fs::path folder = fs::canonical(program.parent_path());
            if (!fs::is_symlink(program)) break;
            program = (folder / fs::read_symlink(program)).lexically_normal();
        }
    }

    [[nodiscard]] std::vector<sandbox::Mount> mounts() && { return std::move(mounts_); }

private:
    void link(const fs::path& path, const fs::path& real) {
        if (path != real && !shown(path)) mounts_.push_back({.source = real, .target = path, .link = true});
    }

    [[nodiscard]] bool shown(const fs::path& path) const {
        return sandbox::is_system_path(path) ||
               std::ranges::any_of(
                   mounts_, [&](const sandbox::Mount& mount) { return disk::is_within(path, mount.target); });
    }

    std::vector<sandbox::Mount> mounts_;
};

std::string fingerprint_of(const Interpreter& python, const nlohmann::json& facts) {
    std::string stamps = facts.dump();
    for (const fs::path& folder : python.site_packages) {
        for (const fs::path& entry : disk::children(folder)) {
            // Importing a package changes its folder's time, by adding bytecode. Its metadata stays put.
            const bool package = fs::is_directory(entry) && !entry.has_extension();
            if (entry.filename() != "__pycache__") stamps += stamp(package ? entry / "__init__.py" : entry);
        }
    }
    return digest({stamps, stamp(python.executable.parent_path().parent_path() / "conda-meta")});
}

Result<Interpreter> interpreter_from(const nlohmann::json& facts) {
    Interpreter python{.executable = facts.at("executable").get<std::string>(),
                       .major = facts.at("version").at(0),
                       .minor = facts.at("version").at(1)};
    if (python.minor < kOldestMinor) {
        return fail(
            Failure::Kind::User, "python.too-old",
            {{"python", python.executable}, {"version", fmt::format("{}.{}", python.major, python.minor)}});
    }
    View view;
    for (const std::string prefix : facts.at("prefixes")) view.show_prefix(prefix);
    for (const std::string folder : facts.at("site_packages")) {
        if (!fs::exists(folder)) continue;
        view.show(folder);
        python.site_packages.emplace_back(folder);
    }
    view.show_way_to(python.executable);
    python.mounts = std::move(view).mounts();
    python.fingerprint = fingerprint_of(python, facts);
    return python;
}

Result<Interpreter> built_interpreter(const fs::path& prefix, const nlohmann::json& mark,
                                      const Cache& cache) {
    const std::string base = mark.at("base");
    // Pruning goes by when an entry was last found.
    if (disk::is_within(base, cache.root()))
        disk::touch(fs::path(base).parent_path().parent_path().parent_path());
    return (base.empty() ? Result<Interpreter>() : inspect_python(base, cache))
        .transform([&](Interpreter python) {
            python.executable = prefix / "bin/python";
            python.minor = mark.at("minor");
            python.site_packages = {prefix / fmt::format("lib/python3.{}/site-packages", python.minor)};
            python.mounts.push_back({.source = prefix, .target = prefix});
            python.fingerprint = digest({python.fingerprint, prefix.native()});
            return python;
        });
}

}  // namespace

void mark_built_python(const fs::path& prefix, int minor, const fs::path& base) {
    disk::write_file(mark_of(prefix), nlohmann::json{{"minor", minor}, {"base", base}}.dump());
}

Result<Interpreter> inspect_python(const fs::path& python, const Cache& cache) {
    return disk::guarded([&]() -> Result<Interpreter> {
        if (const fs::path prefix = python.parent_path().parent_path();
            disk::is_within(prefix, cache.root())) {
            if (const auto mark = disk::read_file(mark_of(prefix)))
                return built_interpreter(prefix, nlohmann::json::parse(*mark), cache);
        }
        const auto program = process::find_program(python);
        if (!program) return fail(Failure::Kind::User, "python.not-found", {{"python", python}});
        return facts_of(*program, cache).and_then(interpreter_from);
    });
}

}  // namespace docent::checks
