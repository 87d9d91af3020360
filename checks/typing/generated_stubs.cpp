#include "checks/typing/generated_stubs.hpp"

#include <re2/re2.h>

#include "checks/system/disk/files.hpp"

namespace docent::checks::typing {

namespace {

namespace fs = std::filesystem;

bool is_wanted(const Snapshot& files, const fs::path& stub, const fs::path& installed) {
    static const RE2 kNoCode(R"((?:\s|#.*|"""[^"]*"""|from __future__ import \w+)*)", RE2::Latin1);
    if (files.is_file(stub.native())) return false;
    if (const auto module = files.read(fs::path(stub).replace_extension(".py").native()))
        return RE2::FullMatch(*module, kNoCode);
    // A module that the installed copy has in Python is one that the repository has since removed.
    return !fs::exists(fs::path(installed).replace_extension(".py"));
}

}  // namespace

Snapshot with_generated_stubs(const Project& project, const Interpreter& python) {
    const Snapshot& files = project.files();
    std::map<std::string, std::string> stubs;
    const auto borrow = [&](const fs::path& package, const fs::path& installed) {
        std::error_code missing;
        if (!fs::is_directory(installed, missing) || !files.is_directory(package.native())) return;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(installed, missing)) {
            if (entry.path().extension() != ".pyi" || entry.is_symlink()) continue;
            const fs::path stub = package / entry.path().lexically_relative(installed);
            if (is_wanted(files, stub, entry.path()))
                stubs.emplace(stub, disk::read_file(entry.path()).value_or(""));
        }
    };
    for (const std::string& root : project.import_roots()) {
        for (const std::string& name : files.list(root)) {
            for (const fs::path& folder : python.site_packages) borrow(fs::path(root) / name, folder / name);
        }
    }
    return files.with(stubs).value_or(files);
}

}  // namespace docent::checks::typing
