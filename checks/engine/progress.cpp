#include "checks/engine/progress.hpp"

#include <algorithm>
#include <set>

#include "checks/rules/annotations/any_annotations.hpp"

namespace docent::checks {
namespace {

using Names = std::vector<std::string>;
namespace annotations = rules::annotations;

/// An `Any` is no annotation where the evidence has a type, nor in a file that has little else.
Names unannotated_apis(const ChangedFile& file, const evidence::Usage& usage, evidence::Scopes& scopes) {
    const Module& module = *file.head;
    const auto slots = annotations::public_slots(module);
    const bool mostly_any = annotations::are_mostly_any(slots);
    std::set<const Definition*> vague;
    for (const auto& slot : slots) {
        if (slot.is_any &&
            (mostly_any ||
             annotations::better_than_any(usage, scopes.of(file.path, file.head), slot).known()))
            vague.insert(slot.function);
    }
    Names names;
    for (const Definition& function : module.definitions()) {
        const bool lacking = semantic::is_unannotated_api(module, function);
        if ((lacking || vague.contains(&function)) && !std::ranges::contains(names, function.name))
            names.push_back(function.name);
    }
    return names;
}

/// Whether SKIP leaves more than imports. What `REQUIRES` a device runs elsewhere, so it counts.
bool shows_a_use(const examples::Block& block) {
    return std::ranges::any_of(block.statements, [&](const examples::Statement& statement) {
        bool skipped = false;
        for (const examples::Directive& directive : block.directives) {
            const bool applies = directive.line < statement.output &&
                                 (directive.standalone || directive.line >= statement.first);
            if (directive.name == "SKIP" && applies) skipped = directive.on;
        }
        const std::string& code = block.text[statement.first].code;
        return statement.has_code && !skipped && !code.starts_with("import ") && !code.starts_with("from ");
    });
}

/// A class and its `__init__` are one API. Properties and abstract methods need no example of their own.
Names apis_without_example(const ChangedFile& file, const examples::Catalogue& catalogue) {
    const Module& module = *file.head;
    const auto is_initialiser = [](const Definition& definition) {
        return definition.node->name() == "__init__";
    };
    std::set<std::string> seen;
    for (const examples::Block& block : catalogue.blocks) {
        if (block.path == file.path && block.owner != nullptr && shows_a_use(block))
            seen.insert(is_initialiser(*block.owner) ? block.owner->parent->name : block.owner->name);
    }
    Names names;
    for (const Definition& api : module.definitions()) {
        if (api.parent == nullptr || !semantic::is_public(module, api) || is_initialiser(api) ||
            under_type_checking(*api.node))
            continue;
        if (api.is_function() && (semantic::is_getter(api) || semantic::is_setter(api) ||
                                  semantic::is_placeholder(api) || api.has_decorator("overload")))
            continue;
        if (seen.insert(api.name).second) names.push_back(api.name);
    }
    return names;
}

std::vector<AnnotationSite> annotation_sites(const ChangedFile& file) {
    std::vector<AnnotationSite> sites;
    for (const Definition& function : file.head->definitions()) {
        if (!function.is_function()) continue;
        for (const Node* annotation : annotations::annotations_of(function)) {
            sites.push_back({.symbol = file.symbol(function),
                             .parameter = std::string(annotation->parent->arg()),
                             .lines = annotation->span.lines(),
                             .is_any = annotations::is_any(*file.head, *annotation)});
        }
    }
    return sites;
}

}  // namespace

std::vector<FileProgress> progress_of(const Analysis& analysis) {
    const Change& change = analysis.loaded.change;
    const evidence::Usage usage = usage_of(analysis);
    evidence::Scopes scopes(*change.head);
    std::vector<FileProgress> files;
    for (const ChangedFile& file : change.files) {
        FileProgress& progress = files.emplace_back(
            FileProgress{.path = file.path, .unconverted = examples::unconverted(file, analysis.catalogue)});
        if (!change.head->files().is_file(file.path + "i"))
            progress.unannotated = unannotated_apis(file, usage, scopes);
        if (!file.is_stub()) progress.without_example = apis_without_example(file, analysis.catalogue);
        if (change.settings.goal == Goal::Annotations) progress.annotations = annotation_sites(file);
    }
    return files;
}

}  // namespace docent::checks
