#include "checks/engine/brief.hpp"

#include <algorithm>
#include <ranges>

#include <re2/re2.h>

#include "checks/engine/rule_set.hpp"
#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/rules/annotations/code_diff.hpp"
#include "checks/rules/annotations/runtime_shape.hpp"

namespace docent::checks {

namespace {

/// Those of its signature and of its own statements.
std::vector<const Node*> own_annotations(const Definition& definition) {
    std::vector<const Node*> found;
    walk(*definition.node, [&](const Node& node) {
        if (node.fills(Field::Annotation, Field::Returns)) found.push_back(&node);
        return &node == definition.node || !(node.is_function() || node.is(Ast::ClassDef));
    });
    return found;
}

bool was_retyped(const ChangedFile& file, const Definition& definition) {
    const auto shapes = [](const Definition* version) {
        std::string text;
        for (const Node* annotation :
             version != nullptr ? own_annotations(*version) : std::vector<const Node*>())
            text += std::string(annotation->parent->arg()) + shape(*annotation);
        return text;
    };
    return shapes(&definition) != shapes(file.before(definition));
}

/// The imports that do more than serve annotations. Only `one` has them.
bool has_own_running_import(const Module& one, const Module& other) {
    static const RE2 kForTyping(R"(__future__|typing|typing_extensions|collections\.abc)");
    return std::ranges::any_of(one.imports(), [&](const Import& import) {
        const auto is_same = [&](const Import& twin) {
            return std::tie(twin.bound, twin.module, twin.name) ==
                       std::tie(import.bound, import.module, import.name) &&
                   !under_type_checking(*twin.statement);
        };
        if (under_type_checking(*import.statement) || RE2::FullMatch(import.module, kForTyping) ||
            std::ranges::any_of(other.imports(), is_same))
            return false;
        const auto uses = semantic::mentions(one.root(), import.bound);
        return uses.empty() || std::ranges::any_of(uses, [](const Node* use) {
                   return !in_annotation(*use) && !under_type_checking(*use);
               });
    });
}

bool runs_differently(const ChangedFile& file, const Definition& definition) {
    if (file.is_stub() || under_type_checking(*definition.node) || definition.has_decorator("overload"))
        return false;
    // Whatever is new shows as a change of the definition around it.
    const Definition* before = file.before(definition);
    if (definition.parent == nullptr && before == nullptr)
        return !file.base_path.empty() ||
               !rules::annotations::running_statements(*file.head, *definition.node, Field::Body).empty();
    if (before == nullptr) return definition.is_function() && file.before(*definition.parent) != nullptr;
    if (definition.parent == nullptr &&
        (has_own_running_import(*file.head, *file.base) || has_own_running_import(*file.base, *file.head)))
        return true;
    // In a dataclass, an annotation makes a field.
    if (definition.is_class() && definition.node->child(Field::DecoratorList) != nullptr &&
        own_annotations(definition).size() != own_annotations(*before).size())
        return true;
    return !before->node->is(definition.node->kind) ||
           !rules::annotations::alterations(file, *before, definition).empty();
}

class Sorter {
public:
    explicit Sorter(const Analysis& analysis) : analysis_(analysis), change_(analysis.loaded.change) {}

    Brief sort() && {
        for (const PathChange& path : change_.paths) add_path(path);
        for (const ChangedFile& file : change_.files) {
            for (const Definition& definition : file.head->definitions()) add_definition(file, definition);
        }
        for (const examples::Block& block : analysis_.catalogue.blocks) add_example(block);
        for (auto* entries : {&brief_.confirmed, &brief_.to_read})
            std::ranges::stable_sort(
                *entries, {}, [](const BriefEntry& entry) { return std::tie(entry.path, entry.line); });
        return std::move(brief_);
    }

private:
    void add_path(const PathChange& path) {
        static const RE2 kDocumentation(R"((?s).*\.(md|rst))");
        const bool gone = !path.base_path.empty() && path.base_path != path.path;
        if (!gone && change_.find(path.path) != nullptr) return;
        const std::string& name = gone ? path.base_path : path.path;
        brief_.code_changed = brief_.code_changed || !RE2::FullMatch(name, kDocumentation);
        brief_.to_read.push_back({.path = name, .why = gone ? "brief.file_gone" : "brief.file_unread"});
    }

    void add_definition(const ChangedFile& file, const Definition& definition) {
        if (definition.parent != nullptr &&
            !file.touched({definition.lines.first - 1, definition.lines.last + 1}))
            return;
        BriefEntry entry{
            .path = file.path, .line = definition.lines.first, .symbol = file.symbol(definition)};
        if (runs_differently(file, definition)) {
            brief_.code_changed = true;
            entry.why = "brief.code_changed";
            brief_.to_read.push_back(std::move(entry));
        } else if (was_retyped(file, definition)) {
            const char* doubt = doubt_about_types(file, definition);
            entry.why = doubt != nullptr             ? doubt
                        : was_seen(file, definition) ? "brief.types_seen"
                                                     : "brief.types_checked";
            (doubt != nullptr ? brief_.to_read : brief_.confirmed).push_back(std::move(entry));
        }
    }

    [[nodiscard]] const char* doubt_about_types(const ChangedFile& file, const Definition& definition) const {
        const Module& module = *file.head;
        const auto checked = analysis_.typing.files.find(file.path);
        const std::vector<const Node*> annotations = own_annotations(definition);
        if (checked == analysis_.typing.files.end() ||
            checked->second.scrutiny == typing::Scrutiny::Excluded || annotations.empty() ||
            definition.has_decorator("no_type_check"))
            return "brief.types_unchecked";

        const auto is_own = [&](int line) { return &module.definition_at(line) == &definition; };
        if (std::ranges::any_of(checked->second.errors,
                                [&](const auto& error) { return is_own(error.span.begin.line); }) ||
            std::ranges::any_of(module.comments(definition.lines),
                                [&](const Comment& comment) {
                                    return comment.text.contains(": ignore") && is_own(comment.at.line);
                                }) ||
            std::ranges::any_of(analysis_.drafts, [&](const Draft& draft) {
                return draft.finding.rule.ends_with("-contradicted") &&
                       draft.finding.symbol == file.symbol(definition);
            }))
            return "brief.types_doubted";

        const auto is_vague = [&](const Node* name) {
            const std::string full = module.resolve(name->id());
            return std::ranges::any_of(checked->second.opaque_imports, [&](const std::string& opaque) {
                return full == opaque || full.starts_with(opaque + ".") || opaque.starts_with(full + ".");
            });
        };
        static const RE2 kAny(R"(\bAny\b)");
        if (std::ranges::any_of(
                annotations,
                [&](const Node* each) { return RE2::PartialMatch(module.source(*each), kAny); }) ||
            std::ranges::any_of(find_all(*definition.node, Ast::Name), is_vague))
            return "brief.types_vague";
        return file.is_stub() || (definition.is_function() && semantic::is_placeholder(definition))
                   ? "brief.types_alone"
                   : nullptr;
    }

    /// Whether the rules held its annotations against values that passed through it.
    [[nodiscard]] bool was_seen(const ChangedFile& file, const Definition& definition) const {
        return analysis_.examples.observed.contains({file.path, definition.key}) &&
               std::ranges::all_of(all_rules(), [&](const rules::Rule& rule) {
                   return !rule.name.ends_with("-contradicted") || is_enabled(rule, change_.settings);
               });
    }

    void add_example(const examples::Block& block) {
        using State = examples::Run::State;
        const ChangedFile* file = change_.find(block.path);
        if (!block.selected() || file == nullptr || block.owner == nullptr) return;
        const examples::Run* run = analysis_.examples.run_of(block);
        const bool whole = run != nullptr && run->state == State::Passed && !block.statements.empty() &&
                           block.directive("SKIP") == nullptr;
        const bool failed = run != nullptr && (run->state == State::Failed || run->state == State::Refused);
        if (!whole && !block.edited) return;
        (whole ? brief_.confirmed : brief_.to_read)
            .push_back({.path = block.path,
                        .line = block.lines.first,
                        .symbol = file->symbol(*block.owner),
                        .why = whole    ? "brief.example_passed"
                               : failed ? "brief.example_failed"
                                        : "brief.example_not_run"});
    }

    const Analysis& analysis_;
    const Change& change_;
    Brief brief_{.code_changed = false};
};

}  // namespace

Brief brief_of(const Analysis& analysis) {
    return Sorter(analysis).sort();
}

}  // namespace docent::checks
