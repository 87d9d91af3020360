#include "checks/typing/callers.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "checks/examples/names.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks::typing {

namespace {

constexpr std::size_t kMaxPackageFiles = 100;
constexpr std::size_t kMaxCallers = 5;
constexpr std::size_t kMaxCallerBytes = 100'000;

std::string signature_types(const Definition& function) {
    std::string types;
    for (const Node* argument : function.node->child(Field::Args)->nodes) {
        if (const Node* annotation = argument->child(Field::Annotation)) types += shape(*annotation);
    }
    const Node* result = function.node->child(Field::Returns);
    return result == nullptr ? types : types + shape(*result);
}

/// The top-level names behind which a function that was there before has other annotations.
std::set<std::string> retyped_names(const ChangedFile& file) {
    std::set<std::string> names;
    for (const Definition& function : file.head->definitions()) {
        const Definition* before = function.is_function() ? file.before(function) : nullptr;
        if (before != nullptr && before->is_function() &&
            signature_types(*before) != signature_types(function))
            names.insert(examples::top_package(function.name));
    }
    return names;
}

/// Without its tests. Nothing if there are too many.
std::vector<std::string> modules_below(const Snapshot& files, const std::string& package) {
    std::vector<std::string> paths;
    for (std::deque<std::string> folders{package}; !folders.empty(); folders.pop_front()) {
        for (const std::string& name : files.list(folders.front())) {
            if (name.starts_with("test") || name == "conftest.py") continue;
            const std::string path = folders.front() + "/" + name;
            if (name.ends_with(".py")) paths.push_back(path);
            if (files.is_file(path + "/__init__.py")) folders.push_back(path);
            if (paths.size() + folders.size() > kMaxPackageFiles) return {};
        }
    }
    return paths;
}

}  // namespace

std::vector<ChangedFile> find_callers(const Change& change) {
    std::map<std::string, std::set<std::string>> retyped;  // by the package's folder
    for (const ChangedFile& file : change.files) {
        const auto package =
            std::filesystem::path(file.module.root) / examples::top_package(file.module.dotted);
        if (auto names = retyped_names(file); !names.empty()) retyped[package.string()].merge(names);
    }
    const Snapshot& files = change.head->files();
    const PathFilter filter({}, change.settings.exclude);
    std::vector<ChangedFile> callers;
    std::size_t bytes = 0;
    for (const auto& [package, names] : retyped) {
        const RE2 call(R"(\b(?:)" + absl::StrJoin(names, "|") + R"()[(.])");
        for (const std::string& path : modules_below(files, package)) {
            if (callers.size() == kMaxCallers) return callers;
            if (std::ranges::contains(change.paths, path, &PathChange::path) || !filter.admits(path))
                continue;
            const std::string text = files.read(path).value_or("");
            if (bytes + text.size() > kMaxCallerBytes || !RE2::PartialMatch(text, call)) continue;
            const ModulePtr module = change.head->load(path);
            if (!module || module->error()) continue;
            bytes += text.size();
            callers.push_back({path, path, change.head->module_name(path), module, module, {}});
        }
    }
    return callers;
}

}  // namespace docent::checks::typing
