#include "checks/project/loader.hpp"

#include "checks/project/commands/documents.hpp"
#include "checks/project/pages.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks {

namespace {

/// Parses both versions of each file in one go, and sorts the files by whether they can be judged.
Result<void> add_files(LoadedChange& loaded, const std::vector<PathChange>& paths, Parser& parser) {
    const Change& change = loaded.change;
    struct Pending {
        const PathChange* path;
        bool has_base;
    };
    std::vector<Pending> pending;
    std::vector<Text> texts;
    for (const PathChange& path : paths) {
        auto head = read_source(change.head->files(), path.path);
        if (!head) {
            loaded.not_checked.push_back({path.path, head.error().message});
            continue;
        }
        texts.push_back(*std::move(head));
        pending.push_back({&path, false});
        if (path.base_path.empty()) continue;
        if (auto base = read_source(change.base->files(), path.base_path)) {
            texts.push_back(*std::move(base));
            pending.back().has_base = true;
        }
    }
    const auto modules = parser.parse(std::move(texts));
    if (!modules) return std::unexpected(modules.error());

    auto next = modules->begin();
    for (const auto& [path, has_base] : pending) {
        ChangedFile file{.path = path->path,
                         .base_path = path->base_path,
                         .module = change.head->module_name(path->path),
                         .head = *next++};
        if (has_base) file.base = *next++;
        if (file.base && file.base->error()) file.base = nullptr;
        if (const auto& error = file.head->error()) {
            const bool parsed_before = change.mode == Mode::Review && (file.base || file.base_path.empty());
            if (parsed_before && error->at.line > 0) {
                loaded.broken.push_back(std::move(file));
            } else {
                loaded.not_checked.push_back({file.path, {"source.unparsable", {{"error", error->message}}}});
            }
            continue;
        }
        if (file.base) {
            auto hunks = diff_lines(file.base->text().str(), file.head->text().str());
            if (!hunks) return std::unexpected(hunks.error());
            file.hunks = *std::move(hunks);
        }
        loaded.change.files.push_back(std::move(file));
    }
    std::ranges::sort(loaded.change.files, {}, &ChangedFile::path);
    return {};
}

void add_page(LoadedChange& loaded, const PathChange& path) {
    if (auto page = load_changed_page(loaded.change, path)) {
        loaded.change.pages.push_back(*std::move(page));
    } else if (!loaded.change.head_habits->runners_of(path.path).empty()) {
        loaded.not_checked.push_back({path.path, page.error().message});
    }
}

bool may_change_habits(const PathChange& change) {
    const std::string& path = change.path.empty() ? change.base_path : change.path;
    if (!is_python(path)) return !is_page(path);
    const std::string name = std::filesystem::path(path).filename();
    return name.starts_with("conf") || name == "noxfile.py" || name.contains("doc");
}

}  // namespace

Result<LoadedChange> load_change(const Workspace& workspace, const Runtime& runtime) {
    const Request& request = runtime.request;
    std::vector<std::string> touched;
    for (const PathChange& path : workspace.changes) {
        if (is_python(path.path)) touched.push_back(path.path);
    }
    Documents base(workspace.base, runtime.pythons, runtime.cache, runtime.stop);
    Documents head(workspace.head, runtime.pythons, runtime.cache, runtime.stop);
    const auto project_of = [&](Documents& documents) {
        return std::make_shared<Project>(documents.files(), read_layout(documents, request.settings, touched),
                                         runtime.parser);
    };
    LoadedChange loaded{.change = {.mode = request.mode,
                                   .settings = request.settings,
                                   .base = project_of(base),
                                   .head = project_of(head),
                                   .paths = workspace.changes}};
    loaded.change.habits = std::make_shared<Habits>(read_habits(base, loaded.change.base->layout()));
    loaded.change.head_habits = loaded.change.habits;
    if (request.mode == Mode::Audit || std::ranges::any_of(workspace.changes, may_change_habits))
        loaded.change.head_habits = std::make_shared<Habits>(read_habits(head, loaded.change.head->layout()));
    if (const auto failure = base.failure().or_else([&] { return head.failure(); }))
        return std::unexpected(*failure);

    const PathFilter filter(request.paths, request.settings.exclude);
    std::vector<PathChange> python;
    for (const PathChange& path : workspace.changes) {
        if (!filter.admits(path.path)) continue;
        if (path.regular && may_show_code(workspace.head, path.path)) add_page(loaded, path);
        if (!is_python(path.path)) continue;
        if (path.regular) {
            python.push_back(path);
        } else {
            loaded.not_checked.push_back({path.path, {"source.not_a_file"}});
        }
    }
    if (request.mode == Mode::Review && python.size() > kMaxChangedFiles) {
        loaded.not_checked.push_back(
            {"",
             {"source.too_many",
              {{"count", std::to_string(python.size())}, {"limit", std::to_string(kMaxChangedFiles)}}}});
        python.resize(kMaxChangedFiles);
    }
    return add_files(loaded, python, runtime.parser).transform([&] { return std::move(loaded); });
}

Result<LoadedChange> revise_change(const LoadedChange& loaded,
                                   const std::map<std::string, std::string>& files, const Runtime& runtime) {
    auto snapshot = loaded.change.head->files().with(files);
    if (!snapshot) return std::unexpected(snapshot.error());
    LoadedChange revised = loaded;
    revised.change.head =
        std::make_shared<Project>(*std::move(snapshot), loaded.change.head->layout(), runtime.parser);
    std::vector<PathChange> paths;
    std::erase_if(revised.change.files, [&](const ChangedFile& file) {
        if (files.contains(file.path)) paths.push_back({.base_path = file.base_path, .path = file.path});
        return files.contains(file.path);
    });
    for (ChangedFile& page : revised.change.pages) {
        if (!files.contains(page.path)) continue;
        auto again = load_changed_page(revised.change, {.base_path = page.base_path, .path = page.path});
        if (!again) return std::unexpected(again.error());
        page = *std::move(again);
    }
    return add_files(revised, paths, runtime.parser).transform([&] { return std::move(revised); });
}

}  // namespace docent::checks
