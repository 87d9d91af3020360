#include "checks/typing/subjects.hpp"

#include <algorithm>

#include "checks/model/preset.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks::typing {

namespace {

/// Each costs a run of the parser.
constexpr std::size_t kMaxDeletedFiles = 20;

void add_modules(Subjects& subjects, const Change& change) {
    for (const ChangedFile& file : change.files) {
        const Unit& unit = subjects.head.emplace_back(module_unit(*change.head, file.path, *file.head));
        for (const Import& import : file.head->imports())
            subjects.imports.insert(absolute_module(file, import));
        subjects.imports.insert(file.module.dotted.substr(0, file.module.dotted.rfind('.')));
        if (file.base) subjects.base.push_back(module_unit(*change.base, file.base_path, *file.base));
        if (file.base && !change.find(file.base_path)) subjects.homes.emplace(file.base_path, file.path);
        // An audit compares nothing, but a run of the base is what leaves a cache.
        if (change.mode == Mode::Audit &&
            change.base->files().read(file.path) == change.head->files().read(file.path)) {
            subjects.base.push_back(unit);
        }
        subjects.code_changed |=
            !file.base || file.base_path != file.path || subjects.base.back().text != unit.text;
    }
}

/// Files that are not judged, such as deleted and excluded ones, still change what the others import.
void add_other_paths(Subjects& subjects, const Change& change) {
    if (change.mode == Mode::Audit) return;
    for (const PathChange& path : change.paths) {
        if (!is_python(path.path.empty() ? path.base_path : path.path) || change.find(path.path) != nullptr)
            continue;
        subjects.code_changed = true;
        if (!path.path.empty() || subjects.deleted.size() == kMaxDeletedFiles) continue;
        if (const ModulePtr module = change.base->load(path.base_path); module && !module->error()) {
            subjects.base.push_back(module_unit(*change.base, path.base_path, *module));
            subjects.deleted.push_back({.base_path = path.base_path, .base = module});
        }
    }
}

void add_dependents(Subjects& subjects, const Change& change, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        subjects.head.push_back(file_unit(*change.head, path));
        subjects.base.push_back(file_unit(*change.base, path));
    }
}

void add_examples(Subjects& subjects, const Change& change, const examples::Catalogue& catalogue) {
    const bool with_setup = !values_of(change.settings.preset).typed_examples;
    for (std::size_t index = 0; index < catalogue.blocks.size(); ++index) {
        const examples::Block& block = catalogue.blocks[index];
        if (!block.is_docstring_session()) continue;
        if (!block.code || block.code->error() || !(block.edited || subjects.code_changed)) continue;
        const ChangedFile& file = *change.find(block.path);
        subjects.head.push_back(example_unit(catalogue, index, *file.head, file.module, with_setup));
        subjects.homes.emplace(subjects.head.back().path, block.path);
        subjects.blocks.emplace(subjects.head.back().path, index);
        for (const Import& import : block.code->imports()) subjects.imports.insert(import.module);
        if (block.edited || !file.base) continue;
        const ModuleName name = change.base->module_name(file.base_path);
        subjects.base.push_back(example_unit(catalogue, index, *file.base, name, with_setup));
    }
}

}  // namespace

Subjects choose_subjects(const Change& change, const examples::Catalogue& catalogue, bool with_examples,
                         const std::vector<std::string>& dependents) {
    Subjects subjects;
    if (change.files.empty() && dependents.empty()) return subjects;
    add_modules(subjects, change);
    add_other_paths(subjects, change);
    add_dependents(subjects, change, dependents);
    if (with_examples) add_examples(subjects, change, catalogue);
    if (!subjects.code_changed && subjects.blocks.empty()) subjects.head.clear();
    return subjects;
}

}  // namespace docent::checks::typing
