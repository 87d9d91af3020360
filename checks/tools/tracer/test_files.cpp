#include "checks/tools/tracer/test_files.hpp"

#include <algorithm>

#include <absl/strings/strip.h>
#include <re2/re2.h>

#include "checks/python/semantic/words.hpp"

namespace docent::checks::tools {
namespace {

constexpr std::size_t kMaxTestFiles = 60;
/// The nearness of a test that names neither the module nor its file.
constexpr int kNamesSubpackage = 2;

void find_tests(const Snapshot& files, const std::string& folder, int depth,
                std::vector<std::string>& found) {
    constexpr int kMaxDepth = 12;
    for (const std::string& name : files.list(folder)) {
        const std::string path = folder.empty() ? name : fmt::format("{}/{}", folder, name);
        if (is_test_module(name)) {
            found.push_back(path);
        } else if (!name.contains('.') && depth < kMaxDepth && files.is_directory(path)) {
            find_tests(files, path, depth + 1, found);
        }
    }
}

/// The code that all tests of a folder get, which may hand them the package.
std::string shared_with(const Snapshot& files, const std::string& test) {
    const std::string folder = test.substr(0, test.rfind('/') + 1);
    return files.read(folder + "conftest.py").value_or("") + files.read(folder + "__init__.py").value_or("");
}

/// 0 if the test has nothing to do with the module.
int nearness(std::string_view path, std::string_view text, std::string_view module) {
    const std::string_view package = semantic::first_part(module);
    if (!text.contains(package) && !path.contains(package)) return 0;
    const std::string_view stem = absl::StripPrefix(semantic::last_part(module), "_");
    int score = 1;
    // `plot_contour` is as good a sign of `_contour` as its whole name.
    if (text.contains(stem)) score += text.contains(module) ? 3 : 2;
    if (path.substr(path.rfind('/') + 1).contains(stem)) score += 4;
    // In a large package, the tests of the same subpackage.
    const std::string_view parent = module.substr(0, module.rfind('.'));
    return score + (parent != package && (text.contains(parent) || path.contains(semantic::last_part(parent)))
                        ? 1
                        : 0);
}

}  // namespace

bool is_test_module(std::string_view path) {
    static const RE2 kTestName(R"((.*/)?(test_[^/]*|[^/]*_test|tests)\.py)");
    return RE2::FullMatch(path, kTestName);
}

std::vector<std::string> test_files_for(const Snapshot& files, const std::vector<std::string>& modules) {
    std::vector<std::string> paths;
    find_tests(files, "", 0, paths);
    std::map<std::string, int> scores;
    for (const std::string& path : paths) {
        const std::string text = files.read(path).value_or("");
        const std::string shared = shared_with(files, path);
        for (const std::string& module : modules) {
            const int at_least = shared.contains(semantic::first_part(module)) ? 1 : 0;
            scores[path] = std::max({scores[path], nearness(path, text, module), at_least});
        }
    }
    std::erase_if(paths, [&](const std::string& path) { return scores[path] == 0; });
    std::ranges::stable_sort(paths, std::greater(), [&](const std::string& path) { return scores[path]; });
    // In a large suite, a file that does not name the module would spend the budget on other code.
    if (paths.size() > kMaxTestFiles && scores[paths.front()] > kNamesSubpackage)
        std::erase_if(paths, [&](const std::string& path) { return scores[path] <= kNamesSubpackage; });
    paths.resize(std::min(paths.size(), kMaxTestFiles));
    return paths;
}

}  // namespace docent::checks::tools
