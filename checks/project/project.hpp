// One version of a repository, seen as Python modules.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "checks/project/layout.hpp"
#include "checks/python/interpreter/parser.hpp"
#include "checks/python/semantic/module_finder.hpp"
#include "checks/system/workspace/snapshot.hpp"

namespace docent::checks {

/// Thread-safe. It reads only the files it is asked about, so its cost does not grow with the repository.
class Project : public ModuleFinder {
public:
    Project(Snapshot files, Layout layout, Parser& parser);

    [[nodiscard]] const Snapshot& files() const { return files_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    /// The folders of the layout's roots.
    [[nodiscard]] const std::vector<std::string>& import_roots() const { return roots_; }
    [[nodiscard]] ModuleName module_name(std::string_view path) const override;
    [[nodiscard]] std::optional<std::string> locate(std::string_view module,
                                                    std::string_view importer) const override;
    [[nodiscard]] ModulePtr load(const std::string& path) const override;
    [[nodiscard]] std::optional<int> oldest_minor(std::string_view path) const override {
        return layout_.oldest_minor(path);
    }
    /// Whether a module's top package is this repository's own, even if a build makes it.
    [[nodiscard]] bool owns(std::string_view module, std::string_view importer) const;

private:
    /// Whether the file's dotted name starts at this root, even across folders with no `__init__.py`.
    [[nodiscard]] bool starts_at(const ImportRoot& root, std::string_view path) const;

    Snapshot files_;
    Parser& parser_;
    Layout layout_;
    std::vector<std::string> roots_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, ModulePtr> loaded_;
};

/// A Python file's text, or why docent will not read it.
[[nodiscard]] Result<Text> read_source(const Snapshot& files, std::string_view path);

}  // namespace docent::checks
