#include "checks/typing/unchecked_code.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/project/path_filter.hpp"
#include "checks/python/semantic/signature.hpp"

namespace docent::checks::typing {

namespace {

/// What counts even in a function without annotations. Nothing if it, or one inside it, has any.
std::optional<std::string> effects_of(const Module& module, const Definition& function) {
    static const RE2 kTypeComment(R"(#\s*type:)");
    bool annotated = RE2::PartialMatch(module.text().slice(whole_lines(function.lines)), kTypeComment);
    std::string effects;
    walk(*function.node, [&](const Node& node) {
        annotated |= node.fills(Field::Annotation, Field::Returns);
        if (node.is(Ast::Import, Ast::ImportFrom, Ast::Global, Ast::Nonlocal, Ast::ClassDef, Ast::Await,
                    Ast::Break, Ast::Continue) ||
            (node.is(Ast::Attribute) && node.context == Context::Store))
            effects += shape(node.is(Ast::Attribute) ? *node.parent : node);
        return !annotated;
    });
    return annotated ? std::nullopt : std::optional(effects);
}

std::string checked_part(const Module& module) {
    std::string part;
    int next = 1;
    for (const Definition& definition : module.definitions()) {
        if (!definition.is_function() || definition.inner) continue;
        const auto effects = effects_of(module, definition);
        if (!effects) continue;
        part += module.text().slice(whole_lines({next, semantic::header(module, definition).span.end.line}));
        part += *effects;
        next = definition.lines.last + 1;
    }
    for (; next <= module.text().line_count(); ++next) part += fmt::format("{}\n", module.text().line(next));
    return part;
}

}  // namespace

bool edits_only_unchecked_code(const Change& change, const Choice& choice) {
    return change.mode == Mode::Review && std::ranges::all_of(change.paths, [&](const PathChange& path) {
               if (!is_python(path.path) && !is_python(path.base_path)) return true;
               const ChangedFile* file = change.find(path.path);
               return file != nullptr && file->base && file->base_path == file->path && !file->is_stub() &&
                      choice.binding(file->path).empty() && !file->head->text().str().contains("mypy:") &&
                      checked_part(*file->base) == checked_part(*file->head);
           });
}

}  // namespace docent::checks::typing
