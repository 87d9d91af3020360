#include "checks/project/environments/bytecode.hpp"

#include <fmt/format.h>

#include "checks/python/interpreter/installation.hpp"
#include "checks/system/disk/files.hpp"

namespace docent::checks::environments {

namespace fs = std::filesystem;

namespace {

/// False if a link lies on the way, which could lead to any file of this machine.
bool is_its_own_path(const fs::path& path) {
    return fs::weakly_canonical(path) == path;
}

}  // namespace

Result<void> add_bytecode(const fs::path& python, const Workshop& workshop) {
    const auto interpreter = inspect_python(python, workshop.cache);
    if (!interpreter) return std::unexpected(interpreter.error());
    const fs::path site = interpreter->site_packages.front();
    const fs::path real_site = fs::canonical(python.parent_path().parent_path()) /
                               site.lexically_relative(python.parent_path().parent_path());
    if (!fs::is_directory(site) || !is_its_own_path(real_site)) return {};

    const auto compiled_name = [&](const fs::path& source) {
        return fmt::format("{}.cpython-3{}.pyc", source.stem().native(), interpreter->minor);
    };
    std::vector<fs::path> sources;
    sandbox::Job job{
        .argv = {python, "-I", "-S", "-X", "pycache_prefix=/made", "-m", "compileall", "-qq", "-i", "-"},
        .mounts = interpreter->mounts};
    for (auto entry = fs::recursive_directory_iterator(site); entry != std::default_sentinel; ++entry) {
        const fs::path& path = entry->path();
        if (path.filename() == "tests" || path == site / "pip") entry.disable_recursion_pending();
        if (path.extension() != ".py" || fs::exists(path.parent_path() / "__pycache__" / compiled_name(path)))
            continue;
        sources.push_back(path.lexically_relative(site));
        job.input += path.native() + "\n";
    }
    if (sources.empty()) return {};

    const fs::path made = fs::canonical(workshop.scratch) / "bytecode";
    disk::make_folders(made);
    job.mounts.push_back({.source = made, .target = "/made", .writable = true});
    job.limits.time = std::max<std::chrono::milliseconds>(
        std::chrono::ceil<std::chrono::seconds>(workshop.deadline - std::chrono::steady_clock::now()),
        std::chrono::seconds(1));
    if (const auto ran = sandbox::run(job, workshop.stop); !ran) return std::unexpected(ran.error());
    for (const fs::path& source : sources) {
        const fs::path from = (made / site.relative_path() / source).replace_filename(compiled_name(source));
        const fs::path to = (real_site / source).parent_path() / "__pycache__" / compiled_name(source);
        if (!fs::is_regular_file(from) || !is_its_own_path(from) || !is_its_own_path(to)) continue;
        fs::create_directories(to.parent_path());
        fs::rename(from, to);
    }
    return {};
}

}  // namespace docent::checks::environments
