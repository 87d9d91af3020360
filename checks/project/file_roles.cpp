#include "checks/project/file_roles.hpp"

#include <deque>

#include <re2/re2.h>

#include "checks/project/path_filter.hpp"

namespace docent::checks {

bool is_test(std::string_view path) {
    static const RE2 kTest(
        R"((^|/)((\w+[-_])?tests?([-_]\w+)?/|(test_[^/]*|[^/]*_test|tests|conftest)\.pyi?$)|^testing/)");
    return RE2::PartialMatch(path, kTest);
}

bool is_shipped(const Project& project, const std::string& path) {
    static const RE2 kAside(
        R"((^|/)_*(docs?|examples?|samples?|demos?|scripts?|(asv_)?bench(marks?)?)/|^(tools|ci|bin|dev|tasks)/)");
    if (is_test(path) || RE2::PartialMatch(path, kAside) || !path.ends_with(".py")) return false;
    const ModuleName name = project.module_name(path);
    const bool in_package = name.dotted.contains('.') || path.ends_with("/__init__.py");
    return in_package || name.root.ends_with("src") ||
           distribution_name(name.dotted) == project.layout().subproject_of(path).name;
}

std::vector<std::string> python_files(const Snapshot& files, const std::string& folder) {
    // A link may lead back to a folder above it.
    constexpr int kMaxDepth = 24;
    constexpr std::size_t kMaxFolders = 50'000;
    std::vector<std::string> paths;
    std::deque<std::pair<std::string, int>> folders{{folder, 0}};
    for (std::size_t next = 0; next < std::min(folders.size(), kMaxFolders); ++next) {
        const auto& [parent, depth] = folders[next];
        for (const std::string& name : files.list(parent)) {
            std::string path = parent.empty() ? name : fmt::format("{}/{}", parent, name);
            if (is_python(name)) {
                paths.push_back(std::move(path));
            } else if (!name.starts_with('.') && name != "node_modules" && depth < kMaxDepth &&
                       files.is_directory(path)) {
                folders.emplace_back(std::move(path), depth + 1);
            }
        }
    }
    return paths;
}

}  // namespace docent::checks
