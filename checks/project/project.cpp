#include "checks/project/project.hpp"

#include <algorithm>
#include <filesystem>

#include <absl/strings/str_replace.h>

namespace docent::checks {

namespace {

std::string join(std::string_view folder, std::string_view name) {
    return folder.empty() || name.empty() ? fmt::format("{}{}", folder, name)
                                          : fmt::format("{}/{}", folder, name);
}

std::string parent_of(std::string_view path) {
    return std::filesystem::path(path).parent_path();
}

bool is_package(const Snapshot& files, std::string_view folder) {
    return files.is_file(join(folder, "__init__.py")) || files.is_file(join(folder, "__init__.pyi"));
}

bool is_importable(std::string_view relative_folder) {
    static const RE2 kNames(R"(([\pL_][\pL\pN_]*(/|$))*)");
    return RE2::FullMatch(relative_folder, kNames);
}

std::string_view below(std::string_view path, std::string_view root) {
    return path.substr(std::min(path.size(), root.empty() ? 0 : root.size() + 1));
}

}  // namespace

Project::Project(Snapshot files, const Settings& settings, Parser& parser)
    : files_(std::move(files)), parser_(parser), configured_(!settings.import_roots.empty()) {
    for (const std::string& root : settings.import_roots) {
        std::string folder = (std::filesystem::path(root) / "").lexically_normal().parent_path();
        roots_.push_back(std::move(folder));
    }
    if (configured_) return;
    for (const char* folder : {"src", "python", "lib"}) {
        if (files_.is_directory(folder) && !is_package(files_, folder)) roots_.emplace_back(folder);
    }
    roots_.emplace_back();
}

ModuleName Project::module_name(std::string_view path) const {
    const std::string folder = parent_of(path);
    std::optional<std::string> declared;
    for (const std::string& root : roots_) {
        const bool holds = root.empty() || path.starts_with(root + "/");
        if (holds && (!declared || root.size() > declared->size())) declared = root;
    }
    // As pytest does: the first folder upwards that is not a package.
    std::string root = folder;
    while (!root.empty() && root != declared && is_package(files_, root)) root = parent_of(root);
    // A folder with no __init__.py still belongs to a package above it, or to a root that was named for it.
    if (declared && is_importable(below(folder, *declared))) {
        const std::string_view rest = below(folder, *declared);
        const bool in_package = is_package(files_, join(*declared, rest.substr(0, rest.find('/'))));
        if (!declared->empty() || configured_ || (!rest.empty() && in_package)) root = *declared;
    }
    std::string_view name = below(path, root);
    name = name.substr(0, name.rfind('.'));
    if (name.ends_with("/__init__")) name = name.substr(0, name.rfind('/'));
    return {root, absl::StrReplaceAll(name, {{"/", "."}})};
}

std::optional<std::string> Project::locate(std::string_view module, std::string_view importer) const {
    const std::size_t dots = std::min(module.find_first_not_of('.'), module.size());
    std::vector<std::string> folders = roots_;
    if (dots == 0) {
        folders.insert(folders.begin(), module_name(importer).root);
    } else {
        folders = {std::string(importer)};
        for (std::size_t up = 0; up < dots; ++up) folders[0] = parent_of(folders[0]);
    }
    const std::string relative = absl::StrReplaceAll(module.substr(dots), {{".", "/"}});
    for (const std::string& folder : folders) {
        const std::string stem = join(folder, relative);
        for (const char* ending : {".py", ".pyi"}) {
            if (auto path = join(stem, "__init__") + ending; files_.is_file(path)) return path;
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
