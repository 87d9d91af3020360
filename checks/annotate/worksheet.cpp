#include "checks/annotate/worksheet.hpp"

#include <algorithm>

#include "checks/fixes/annotations.hpp"
#include "checks/fixes/plan.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/tools/type_checker/diagnostic.hpp"

namespace docent::checks::annotating {
namespace {

using namespace evidence;

constexpr const char* kTakenBack = "annotate.open.taken_back";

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

void take_back(Slot& slot, bool for_good) {
    slot.refused.insert(std::exchange(slot.chosen, slot.standby)->text);
    slot.fixed = slot.chosen.has_value();
    if (for_good) slot.closed = kTakenBack;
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
        if (!slot.chosen) continue;
        proposal.splices.push_back(
            fixes::annotation_at(*module_, *module_->find(slot.function), slot.parameter, slot.chosen->text));
        written += slot.chosen->text + " ";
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
        if (!slot.closed.empty() || slot.fixed) continue;
        const Definition& function = *now.module().find(slot.function);
        const Subject subject = subject_of(now, function);
        Suggestion found = slot.parameter.empty()
                               ? suggest_result(usage, subject)
                               : suggest_parameter(usage, subject, *parameter(function, slot.parameter));
        if (found.basis > least) continue;
        if (slot.met_none && found.best().known() && !allows_none(found.best()))
            found.types.insert(found.types.begin() + 1, union_of({found.best(), known_class("None")}));
        std::optional<AnnotationText> best;
        for (const Type& type : found.types) {
            best = write_annotation(type, now, function.lines.first);
            if (best && !slot.refused.contains(best->text)) break;
            best.reset();
        }
        // A type that comes back from where it was copied to is no surer than it was.
        if (!best || (slot.chosen && best->text == slot.chosen->text)) continue;
        imports_.insert_range(best->imports);
        slot.chosen = std::move(best);
        slot.basis = found.basis;
        chose = true;
    }
    return chose;
}

std::vector<Slot*> Worksheet::suspects(const Module& now, const Objection& objection, bool wholly) {
    const auto& [path, lines, name, annotation, said, code] = objection;
    if (path != path_) return suspects_from_afar(now, objection, wholly);
    const Definition* function = outermost_function(now, lines.first);
    const auto is_here = [&](const Slot& slot) {
        return function != nullptr && slot.function == function->key;
    };
    const bool in_header = function != nullptr && header(now, *function).span.lines().overlaps(lines);
    const auto is_named = [&](const Slot& slot) {
        const std::string_view own =
            slot.parameter.empty() ? now.find(slot.function)->node->name() : slot.parameter;
        return !wholly && own == last_part(name) &&
               (in_header ? is_here(slot) : slot.chosen->text == annotation);
    };
    const auto is_called = [&](const Slot& slot) {
        const Definition& called = *now.find(slot.function);
        const bool makes = called.node->name() == "__init__" && called.parent->is_class();
        return is_used(now, lines, called.node->name()) ||
               (makes && is_used(now, lines, called.parent->node->name()));
    };
    const auto is_at_fault = [&](const Slot& slot) {
        return !wholly && !in_header && is_here(slot) &&
               is_used(now, lines, slot.parameter.empty() ? "return" : slot.parameter);
    };
    // From the closest suspicion to the widest.
    return closest(
        {[&](const Slot& slot) { return is_named(slot) && is_here(slot); },
         [&](const Slot& slot) { return is_named(slot) && is_called(slot); }, is_named,
         [&](const Slot& slot) {
             return !wholly && in_header && is_here(slot) && !slot.parameter.empty() &&
                    tools::cites(said, slot.parameter);
         },
         [&](const Slot& slot) {
             return (is_at_fault(slot) || (!wholly && is_called(slot))) &&
                    tools::cites(said, slot.chosen->text);
         },
         is_at_fault,
         [&](const Slot& slot) {
             return !wholly && !in_header && slot.parameter.empty() && !is_here(slot) && is_called(slot);
         },
         // An overload or an override is refused as a whole, and mostly for its result.
         [&](const Slot& slot) { return !wholly && in_header && is_here(slot) && slot.parameter.empty(); },
         is_here,
         [&](const Slot& slot) {
             return is_called(slot) ||
                    std::ranges::any_of(slot.chosen->imports, [&](const NeededImport& each) {
                        return is_used(now, lines, each.name);
                    });
         },
         [&](const Slot&) { return wholly; }});
}

std::vector<Slot*> Worksheet::suspects_from_afar(const Module& now, const Objection& objection, bool wholly) {
    const std::string words = objection.said + objection.code;
    const auto is_in_named_class = [&](const Slot& slot) {
        const Definition& owner = *now.find(slot.function)->parent;
        return owner.is_class() && has_word(words, owner.node->name());
    };
    const auto is_named = [&](const Slot& slot) {
        const std::string_view name = now.find(slot.function)->node->name();
        if (name == "__call__") return is_in_named_class(slot) && has_word(objection.said, "Callable");
        return name != "__init__" && has_word(words, name);
    };
    const auto is_quoted = [&](const Slot& slot) {
        return !slot.parameter.empty() && has_word(objection.said, slot.parameter);
    };
    return closest(
        {[&](const Slot& slot) { return !wholly && is_named(slot) && is_quoted(slot); }, is_named,
         [&](const Slot& slot) { return is_in_named_class(slot) && slot.function.ends_with(".__init__"); },
         is_in_named_class});
}

std::vector<Slot*> Worksheet::closest(const std::vector<std::function<bool(const Slot&)>>& tests) {
    std::vector<Slot*> found;
    for (const auto& test : tests) {
        for (Slot& slot : slots_) {
            if (slot.chosen && !slot.fixed && test(slot)) found.push_back(&slot);
        }
        if (!found.empty()) break;
    }
    return found;
}

void Worksheet::retreat(const Module& now, const std::vector<Objection>& objections, bool wholly) {
    std::set<Slot*> blamed;
    // Errors in bodies often go away with those that name an annotation.
    for (const bool named : {true, false}) {
        if (!blamed.empty() && !wholly) break;
        for (const Objection& objection : objections) {
            if (objection.name.empty() == named) continue;
            for (Slot* slot : suspects(now, objection, wholly)) {
                slot->met_none |= has_word(objection.said, "None");
                blamed.insert(slot);
            }
        }
    }
    for (Slot* slot : blamed) take_back(*slot, wholly);
}

bool Worksheet::reconsider() {
    bool any = false;
    for (Slot& slot : slots_) {
        slot.fixed = !slot.chosen || slot.refused.empty();
        if (slot.fixed) continue;
        slot.refused.clear();
        slot.standby = slot.chosen;
        any = true;
    }
    return any;
}

bool Worksheet::forgive() {
    bool any = false;
    for (Slot& slot : slots_) {
        slot.fixed = slot.chosen.has_value();
        if (slot.fixed || slot.refused.empty()) continue;
        slot.refused.clear();
        slot.closed.clear();
        any = true;
    }
    return any;
}

void Worksheet::give_up() {
    for (Slot& slot : slots_) {
        if (!slot.fixed && slot.chosen) take_back(slot, true);
    }
}

void Worksheet::summarise(const Module& now, AnnotatedFile& file) const {
    for (const Slot& slot : slots_) {
        if (slot.chosen) {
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
                               {"why", !slot.closed.empty()   ? slot.closed
                                       : slot.refused.empty() ? "annotate.open.unknown"
                                                              : kTakenBack}}}});
    }
}

}  // namespace docent::checks::annotating
