#include "checks/project/project.hpp"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <re2/re2.h>

#include "checks/project/commands/paths.hpp"

namespace docent::checks {

namespace {

bool is_importable(std::string_view relative_folder) {
    static const RE2 kNames(R"(([\pL_][\pL\pN_]*(/|$))*)");
    return RE2::FullMatch(relative_folder, kNames);
}

bool imports_relatively(const Snapshot& files, std::string_view path) {
    static const RE2 kRelative(R"((?m)^from \.)", RE2::Latin1);
    return RE2::PartialMatch(files.read(path).value_or(""), kRelative);
}

}  // namespace

Project::Project(Snapshot files, Layout layout, Parser& parser)
    : files_(std::move(files)),
      parser_(parser),
      layout_(std::move(layout)),
      roots_(std::from_range, layout_.roots | std::views::transform(&ImportRoot::folder)) {}

bool Project::starts_at(const ImportRoot& root, std::string_view path) const {
    const std::string rest = folder_of(path_below(path, root.folder));
    if (!is_importable(rest)) return false;
    if (root.declared || rest.empty()) return true;
    // A folder with no __init__.py still belongs to a package above it.
    if (is_package(files_, joined(root.folder, rest.substr(0, rest.find('/'))))) return true;
    // The distribution "space-pkg" is made of space/pkg.
    const std::string name = layout_.subproject_of(path).name;
    if (name.contains('-') && rest.contains('/') &&
        distribution_name(absl::StrReplaceAll(rest + "/", {{"/", "-"}})).starts_with(name + "-")) {
        return true;
    }
    return !is_package(files_, folder_of(path)) && imports_relatively(files_, path);
}

ModuleName Project::module_name(std::string_view path) const {
    const ImportRoot* nearest = nullptr;
    for (const ImportRoot& root : layout_.roots) {
        if (lies_in(path, root.folder) && (nearest == nullptr || root.folder.size() > nearest->folder.size()))
            nearest = &root;
    }
    std::string root = folder_of(path);
    if (nearest != nullptr && starts_at(*nearest, path)) {
        root = nearest->folder;
    } else {
        // As pytest does: the first folder upwards that is not a package.
        while (!root.empty() && is_package(files_, root) && (nearest == nullptr || root != nearest->folder))
            root = folder_of(root);
    }
    std::string_view name = path_below(path, root);
    name = name.substr(0, name.rfind('.'));
    if (name.ends_with("/__init__")) name = name.substr(0, name.rfind('/'));
    return {root, absl::StrReplaceAll(name, {{"/", "."}})};
}

bool Project::owns(std::string_view module, std::string_view importer) const {
    const std::string_view top = module.substr(0, module.find('.'));
    return locate(top, importer) ||
           std::ranges::contains(layout_.subprojects, distribution_name(top), &Subproject::name) ||
           std::ranges::any_of(
               roots_, [&](const std::string& root) { return files_.is_directory(joined(root, top)); });
}

std::optional<std::string> Project::locate(std::string_view module, std::string_view importer) const {
    const std::size_t dots = std::min(module.find_first_not_of('.'), module.size());
    std::vector<std::string> folders = roots_;
    if (dots == 0) {
        folders.insert(folders.begin(), module_name(importer).root);
    } else {
        folders = {std::string(importer)};
        for (std::size_t up = 0; up < dots; ++up) folders[0] = folder_of(folders[0]);
    }
    const std::string relative = absl::StrReplaceAll(module.substr(dots), {{".", "/"}});
    for (const std::string& folder : folders) {
        const std::string stem = joined(folder, relative);
        for (const char* ending : {".py", ".pyi"}) {
            if (auto path = joined(stem, "__init__") + ending; files_.is_file(path)) return path;
            if (!relative.empty() && files_.is_file(stem + ending)) return stem + ending;
        }
    }
    return std::nullopt;
}

ModulePtr Project::load(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = loaded_.try_emplace(path);
    if (!is_new) return entry->second;
    if (auto text = read_source(files_, path)) {
        if (const auto modules = parser_.parse({*std::move(text)})) entry->second = modules->front();
    }
    return entry->second;
}

Result<Text> read_source(const Snapshot& files, std::string_view path) {
    constexpr std::size_t kMaxSourceMiB = 2;
    const auto bytes = files.read(path);
    if (!bytes) return fail(Failure::Kind::User, "source.not_a_file");
    if (bytes->size() > kMaxSourceMiB << 20) {
        return fail(Failure::Kind::User, "source.too_large", {{"limit", std::to_string(kMaxSourceMiB)}});
    }
    return Text::decode(*bytes);
}

}  // namespace docent::checks
