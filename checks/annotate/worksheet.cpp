#include "checks/annotate/worksheet.hpp"

#include <algorithm>

#include "checks/fixes/annotations.hpp"
#include "checks/fixes/plan.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/docstring.hpp"

namespace docent::checks::annotating {
namespace {

using namespace evidence;

/// In the order of Basis.
constexpr std::array kBasisKeys{"annotate.basis.data_model", "annotate.basis.inherited",
                                "annotate.basis.tests",      "annotate.basis.examples",
                                "annotate.basis.code",       "annotate.basis.docstring",
                                "annotate.basis.callers",    "annotate.basis.namesakes"};

/// Whether a decorator could act on new annotations, as those of web frameworks and validators do.
bool may_read_annotations(const Scope& scope, const Node& decorator) {
    const std::string name = dotted_name(decorator.is(Ast::Call) ? decorator.child(Field::Func) : &decorator);
    if (const Binding own = scope.lookup(name); own && !own.node->is(Ast::Assign, Ast::AnnAssign)) {
        const std::string_view source = own.scope->module().source(*own.node);
        return source.contains("__annotations__") || source.contains("get_type_hints") ||
               source.contains(".annotation");
    }
    const std::string full = scope.module().resolve(name);
    if (last_part(full) == "register") return true;
    return !one_of(first_part(full), {"abc", "contextlib", "functools", "pytest", "typing",
                                      "typing_extensions", "unittest", "warnings"}) &&
           !one_of(last_part(full), {"property", "setter", "getter", "deleter", "staticmethod", "classmethod",
                                     "cached_property", "deprecated"});
}

/// Whether a parameter or a function of this name is used on these lines.
bool is_used(const Module& module, LineRange lines, std::string_view name) {
    return has_word(module.text().slice(whole_lines(lines)), name);
}

const Definition* outermost_function(const Module& module, int line) {
    const Definition* found = nullptr;
    for (const Definition* each = &module.definition_at(line); each != nullptr; each = each->parent) {
        if (each->is_function()) found = each;
    }
    return found;
}

}  // namespace

Worksheet::Worksheet(const Scope& scope, ModulePtr module, bool house_style)
    : path_(scope.path()), module_(std::move(module)), house_style_(house_style) {
    for (const Definition& function : module_->definitions()) {
        if (function.inner || !lacks_annotations(*module_, function)) continue;
        const bool read =
            std::ranges::any_of(function.node->children(Field::DecoratorList),
                                [&](const Node* each) { return may_read_annotations(scope, *each); });
        const std::string closed = read ? "annotate.open.decorated" : "";
        for (const Parameter& given : bare_parameters(function))
            slots_.push_back(
                {.function = function.key, .parameter = std::string(given.name), .closed = closed});
        if (function.node->child(Field::Returns) == nullptr)
            slots_.push_back({.function = function.key, .closed = closed});
    }
}

Result<std::string> Worksheet::bytes() const {
    Proposal proposal;
    std::string written;
    for (const Slot& slot : slots_) {
        if (slot.choices.empty()) continue;
        proposal.splices.push_back(fixes::annotation_at(*module_, *module_->find(slot.function),
                                                        slot.parameter, slot.choices.front().text));
        written += slot.choices.front().text + " ";
    }
    for (const NeededImport& needed : imports_) {
        if (has_word(written, needed.name.empty() ? needed.module : needed.name))
            proposal.imports.push_back(needed);
    }
    const auto fix = fixes::plan(path_, *module_, {{.proposal = &proposal}},
                                 {.keep_unused = true, .open_guard = house_style_})
                         .front();
    return module_->text().encode_with(fix ? fix->edits : std::vector<Edit>());
}

bool Worksheet::fill(const Usage& usage, const Scope& now, Basis least) {
    bool chose = false;
    for (Slot& slot : slots_) {
        if (!slot.closed.empty()) continue;
        const Definition& function = *now.module().find(slot.function);
        const Subject subject = subject_of(now, function);
        const Suggestion found =
            slot.parameter.empty() ? suggest_result(usage, subject)
                                   : suggest_parameter(usage, subject, *parameter(function, slot.parameter));
        if (found.basis > least) continue;
        std::vector<AnnotationText> choices;
        for (const Type& type : found.types) {
            auto text = write_annotation(type, now, function.lines.first);
            if (!text || std::ranges::contains(choices, text->text, &AnnotationText::text)) continue;
            imports_.insert_range(text->imports);
            choices.push_back(*std::move(text));
        }
        if (choices.empty()) continue;
        // A type that comes back from where it was copied to is no surer than it was.
        if (slot.choices.empty() || choices.front().text != slot.choices.front().text) {
            slot.basis = found.basis;
            chose = true;
        }
        slot.choices = std::move(choices);
    }
    return chose;
}

std::vector<Slot*> Worksheet::suspects(const Module& now, LineRange lines, std::string_view name,
                                       bool wholly) {
    const Definition* function = outermost_function(now, lines.first);
    const auto is_here = [&](const Slot& slot) {
        return function != nullptr && slot.function == function->key;
    };
    const bool in_header = function != nullptr && header(now, *function).span.lines().overlaps(lines);
    // From the closest suspicion to the widest.
    const std::array<std::function<bool(const Slot&)>, 6> tests{
        [&](const Slot& slot) {
            return !wholly && in_header && is_here(slot) &&
                   (slot.parameter.empty() ? last_part(name) == function->node->name()
                                           : slot.parameter == name);
        },
        [&](const Slot& slot) {
            return !wholly && !in_header && is_here(slot) &&
                   is_used(now, lines, slot.parameter.empty() ? "return" : slot.parameter);
        },
        [&](const Slot& slot) {
            return !wholly && !in_header && slot.parameter.empty() && !is_here(slot) &&
                   is_used(now, lines, now.find(slot.function)->node->name());
        },
        is_here,
        [&](const Slot& slot) {
            return is_used(now, lines, now.find(slot.function)->node->name()) ||
                   std::ranges::any_of(slot.choices.front().imports, [&](const NeededImport& each) {
                       return is_used(now, lines, each.name);
                   });
        },
        [&](const Slot&) { return wholly; }};
    std::vector<Slot*> found;
    for (const auto& test : tests) {
        for (Slot& slot : slots_) {
            if (!slot.choices.empty() && test(slot)) found.push_back(&slot);
        }
        if (!found.empty()) break;
    }
    return found;
}

void Worksheet::retreat(const Module& now, const std::vector<std::pair<LineRange, std::string>>& errors,
                        bool wholly) {
    std::set<Slot*> blamed;
    // Errors in bodies often go away with those that name an annotation.
    const bool any_named =
        std::ranges::any_of(errors, [](const auto& error) { return !error.second.empty(); });
    for (const auto& [lines, name] : errors) {
        if (wholly || !any_named || !name.empty()) blamed.insert_range(suspects(now, lines, name, wholly));
    }
    for (Slot* slot : blamed) {
        slot->choices.erase(slot->choices.begin(), wholly ? slot->choices.end() : slot->choices.begin() + 1);
        if (slot->choices.empty()) slot->closed = "annotate.open.taken_back";
    }
}

void Worksheet::give_up(const std::string& reason) {
    for (Slot& slot : slots_) {
        if (!std::exchange(slot.choices, {}).empty()) slot.closed = reason;
    }
}

void Worksheet::summarise(const Module& now, AnnotatedFile& file) const {
    for (const Slot& slot : slots_) {
        if (!slot.choices.empty()) {
            ++file.written[kBasisKeys.at(static_cast<std::size_t>(slot.basis))];
            continue;
        }
        const Definition& function = *now.find(slot.function);
        const Node& place =
            slot.parameter.empty() ? *function.node : *parameter(function, slot.parameter)->node;
        file.open.push_back({place.span.begin.line,
                             {slot.parameter.empty() ? "annotate.open.result" : "annotate.open.parameter",
                              {{"function", function.name},
                               {"name", slot.parameter},
                               {"why", slot.closed.empty() ? "annotate.open.unknown" : slot.closed}}}});
    }
}

}  // namespace docent::checks::annotating
