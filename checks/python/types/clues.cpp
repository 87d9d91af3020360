#include "checks/python/types/clues.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/example_calls.hpp"
#include "checks/python/types/guards.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/operations.hpp"
#include "checks/python/types/sightings.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

using Source = Clue::Source;

void add(Clues& clues, Source source, Type type) {
    if (type.known()) clues.push_back({source, std::move(type)});
}

void add(Clues& clues, Source source, std::vector<Sighting> sightings) {
    if (Type type = type_seen(sightings); type.known())
        clues.push_back({source, std::move(type), std::move(sightings)});
}

/// The second argument of `isinstance`.
Type classes_of(const Scope& scope, const Node& node) {
    if (!node.is(Ast::Tuple) && !node.is(Ast::List) && !node.is(Ast::BinOp)) {
        return callee(node) == "type" && node.nodes.back()->is_none() ? known_class("None")
                                                                      : read_annotation(scope, node);
    }
    std::vector<Type> classes;
    classes.reserve(node.nodes.size());
    for (const Node* item : node.nodes) classes.push_back(classes_of(scope, *item));
    return union_of(classes);
}

Type guarded_type(const Scope& scope, const Definition& function, std::string_view name) {
    const auto guard = class_guard(function, name);
    if (!guard) return {};
    const Type classes = classes_in(scope, guard->options);
    return guard->none ? union_of({classes, known_class("None")}) : classes;
}

Docstring docstring_of(const Definition* definition) {
    if (definition == nullptr || definition->docstring == nullptr) return {};
    return read_docstring(definition->docstring->value());
}

Type documented_parameter(const Scope& scope, const Definition& function, std::string_view name) {
    const std::string_view called = function.node->name();
    // Nobody keeps the docstring of a private function up to date.
    if (called.starts_with('_') && !called.ends_with("__")) return {};
    const Definition* also = called == "__init__" ? function.parent : nullptr;
    for (const Definition* owner : {&function, also}) {
        const Docstring docstring = docstring_of(owner);
        if (const DocumentedName* entry = docstring.parameter(name))
            return read_documented(scope, entry->type);
    }
    return {};
}

const ObservedTypes* observed(const Usage& usage, const Subject& subject) {
    const auto found = usage.in_examples.find({subject.code_scope->path(), subject.code->key});
    return found == usage.in_examples.end() ? nullptr : &found->second;
}

std::vector<Type> read_all_observed(const Scope& scope, const std::set<std::string>& names) {
    std::vector<Type> types;
    types.reserve(names.size());
    for (const std::string& name : names) types.push_back(read_observed(scope, name));
    return types;
}

/// Whether the function copes with arguments of a wrong type, which its examples may then show.
bool copes_with_wrong_types(const Definition& function, std::string_view name) {
    const auto nodes = own_nodes(*function.node);
    return std::ranges::any_of(nodes, [&](const Node* node) {
        if (node->is(Ast::ExceptHandler))
            return !mentions(*node, "TypeError").empty() || !mentions(*node, "AttributeError").empty();
        return node->field == Field::Operand && callee(*node) == "isinstance" &&
               is_name(node->child(Field::Args), name);
    });
}

std::vector<Type> passed_types(const Usage& usage, const Subject& subject, const Parameter& given) {
    std::vector<Type> types;
    if (const auto* seen = observed(usage, subject)) {
        const auto found = seen->parameters.find(std::string(given.name));
        if (found != seen->parameters.end()) types = read_all_observed(*subject.code_scope, found->second);
    }
    if (given.variadic || (is_wrapped(*subject.code) && !is_setter(*subject.code))) return types;
    const bool ran = !types.empty();
    for (const auto& [example, value] : example_arguments(usage, *subject.code_scope, *subject.code, given)) {
        Type type = Inference(*example).of(*value);
        // The example takes the class from its module's globals.
        if (!type.known() && value->is(Ast::Call) && !example->binds(callee(*value)) &&
            value->child(Field::Func)->is(Ast::Name)) {
            const Node* own = subject.code_scope->own(callee(*value));
            if (own != nullptr && own->is(Ast::ClassDef)) type = subject.code_scope->instance_of(*own);
        }
        if (type.known() || !ran) types.append_range(members(type));
    }
    return types;
}

/// The annotation of `*args` or `**kwargs` is that of each value, which a docstring need not follow.
Clues variadic_clues(const Usage& usage, const Subject& subject, const Parameter& given) {
    Clues clues;
    const Type documented = documented_parameter(*subject.code_scope, *subject.code, given.name);
    if (std::ranges::all_of(members(documented), &Type::is_scalar)) add(clues, Source::Docstring, documented);
    if (!copes_with_wrong_types(*subject.code, given.name))
        add(clues, Source::Passed, union_of(passed_types(usage, subject, given)));
    add(clues, Source::Tested, arguments_in_tests(usage, subject, given.name));
    return clues;
}

Type yielded_type(Inference& inference, const Node& function) {
    std::vector<Type> types;
    for (const Node* node : own_nodes(function)) {
        const Node* value = node->child(Field::Value);
        if (node->is(Ast::Yield)) types.push_back(value == nullptr ? value_of("None") : inference.of(*value));
        if (node->is(Ast::YieldFrom)) types.push_back(element_of(inference.of(*value)));
    }
    return value_of("generator", {union_of(types)});
}

/// Whether it stands under `if x is None:`, for a parameter that is declared never to be.
bool is_for_misuse(const Node& statement, const Scope& scope, const Definition& function) {
    const Node* test = statement.field == Field::Body ? statement.parent->child(Field::Test) : nullptr;
    if (test == nullptr || test->op != Op::Is || !test->nodes.back()->is_none()) return false;
    const auto given = parameter(function, test->child(Field::Left)->id());
    return given && given->annotation != nullptr && !rebinds(*function.node, given->name) &&
           fits(known_class("None"), read_annotation(scope, *given->annotation)) == Fit::No;
}

/// Whether it returns what a function gives that its caller, or the instance's maker, handed in.
bool returns_from_a_callback(const Scope& scope, const Definition& function) {
    return std::ranges::any_of(find_all(*function.node, Ast::Return), [&](const Node* statement) {
        const Node* call = statement->child(Field::Value);
        if (call == nullptr || !call->is(Ast::Call) || function_called(scope, *call)) return false;
        const Node& called = *call->child(Field::Func);
        return parameter(function, called.id()) || is_name(called.child(Field::Value), self_name(function));
    });
}

/// Whether its one statement returns what some call gives.
bool only_hands_on(Inference& inference, const Definition& function) {
    const auto body = function.node->children(Field::Body);
    const Node* call = body.back()->is(Ast::Return) ? body.back()->child(Field::Value) : nullptr;
    return body.size() == (function.docstring == nullptr ? 1 : 2) && call != nullptr && call->is(Ast::Call) &&
           !inference.of(*call).known();
}

void add_returned(Clues& clues, Inference& inference, const Scope& scope, const Definition& function) {
    const Module& module = scope.module();
    std::vector<Type> types;
    bool something = false;
    for (const Node* node : own_nodes(*function.node)) {
        if (!node->is(Ast::Return) || is_for_misuse(*node, scope, function)) continue;
        const Node* value = node->child(Field::Value);
        if (is_name(value, "NotImplemented") || is_excused(module, node->span.lines())) {
            types.emplace_back();
            continue;
        }
        types.push_back(value == nullptr ? value_of("None") : inference.of(*value));
        // `return other()` may just pass None on.
        something |= !types.back().known() &&
                     (is_getter(function) ||
                      value->is(Ast::Name, Ast::Attribute, Ast::Subscript, Ast::BinOp, Ast::Compare));
    }
    if (types.empty()) {
        if (falls_through(function.node->children(Field::Body)))
            add(clues, Source::Nothing, value_of("None"));
        return;
    }
    if (something) clues.push_back({Source::Something, {}});
    clues.push_back({Source::Returned, union_of(types)});
}

}  // namespace

Type classes_in(const Scope& scope, const std::vector<const Node*>& nodes) {
    std::vector<Type> classes;
    for (const Node* node : nodes) classes.append_range(members(classes_of(scope, *node)));
    // `list` in a guard is not the annotation `list`, which lacks its argument.
    for (Type& type : classes) type.written.clear();
    return union_of(classes);
}

const Scope* implementation_of(const Scope& scope) {
    const std::string& path = scope.path();
    return path.ends_with(".pyi") ? scope.others().of(path.substr(0, path.size() - 1)) : &scope;
}

Subject subject_of(const Scope& scope, const Definition& function) {
    const Scope* code_scope = implementation_of(scope);
    if (code_scope == &scope) return {&scope, &function, &scope, &function};
    const Definition* code = code_scope == nullptr ? nullptr : code_scope->module().find(function.key);
    const bool matches = code != nullptr && code->is_function() && !is_overloaded(scope.module(), function) &&
                         code_scope->module().find(function.key + "#2") == nullptr;
    return {&scope, &function, code_scope, matches ? code : nullptr};
}

Clues parameter_clues(const Usage& usage, const Subject& subject, std::string_view name) {
    const auto given = subject.code == nullptr ? std::nullopt : parameter(*subject.code, name);
    if (!given) return {};
    if (given->variadic)
        return subject.code->has_decorator("overload") ? Clues{} : variadic_clues(usage, subject, *given);
    const Scope& scope = *subject.code_scope;
    const Type guarded = guarded_type(scope, *subject.code, name);
    const Type fallback = given->fallback == nullptr ? Type{} : Inference(scope).of(*given->fallback);
    Clues clues;
    add(clues, Source::Guard, guarded);
    if (subject.code->has_decorator("overload")) return clues;
    if (!guarded.known())
        add(clues, Source::Handled, classes_in(scope, handled_classes(*subject.code, name)));
    add(clues, Source::Docstring, documented_parameter(scope, *subject.code, name));
    if (guarded.known() || !copes_with_wrong_types(*subject.code, name)) {
        std::vector<Type> passed = passed_types(usage, subject, *given);
        std::erase_if(passed, [&](const Type& type) {
            const bool is_default =
                given->fallback != nullptr && (!fallback.known() || (type.is("None") && fallback.is("None")));
            return (is_default && type.known() && type.literal.empty()) ||
                   (guarded.known() && fits(type, guarded) == Fit::No);
        });
        add(clues, Source::Passed, union_of(passed));
    }
    std::vector<Sighting> tested = arguments_in_tests(usage, subject, name);
    const bool none_says_nothing = fallback.is("None") || mentions(*subject.code->node, name).empty();
    std::erase_if(tested, [&](const Sighting& each) { return each.type.is("None") && none_says_nothing; });
    // A run cannot tell an argument from a default such as a sentinel, nor a function's refusal from its use.
    if ((given->fallback != nullptr && !fallback.known()) || copes_with_wrong_types(*subject.code, name)) {
        for (Sighting& each : tested) each.credible = each.lone = false;
    }
    add(clues, Source::Tested, std::move(tested));
    add(clues, Source::Default, fallback);
    return clues;
}

Clues result_clues(const Usage& usage, const Subject& subject, bool trust_parameters) {
    if (subject.code == nullptr) return {};
    const Scope& scope = *subject.code_scope;
    const Definition& code = *subject.code;
    Inference inference(scope, trust_parameters ? nullptr : &code);
    Clues clues;
    if (is_generator(*code.node)) {
        const bool plain = code.node->is(Ast::FunctionDef) && !is_placeholder(code) &&
                           (!is_wrapped(code) || code.has_decorator("contextmanager"));
        if (plain) add(clues, Source::Yielded, yielded_type(inference, *code.node));
        std::vector<Sighting> yields = results_in_tests(usage, subject);
        const char* kind = code.node->is(Ast::FunctionDef) ? "generator" : "collections.AsyncIterator";
        for (Sighting& each : yields) each.type = value_of(kind, {each.type});
        if (plain || code.node->is(Ast::AsyncFunctionDef)) add(clues, Source::Seen, std::move(yields));
        return clues;
    }
    const Definition* setter = setter_of(scope.module(), code);
    if (setter != nullptr && !converts_its_value(*setter)) {
        add(clues, Source::SetterGuard, guarded_type(scope, *setter, parameters(*setter).front().name));
    }
    if (is_placeholder(code)) return clues;
    if (!is_wrapped(code) && code.node->name() != "__init__") {
        add(clues, Source::Docstring, read_documented(scope, docstring_of(&code).result.type));
    }
    add_returned(clues, inference, scope, code);
    if (const auto* seen = observed(usage, subject); seen != nullptr && code.node->is(Ast::FunctionDef)) {
        add(clues, Source::Received, union_of(read_all_observed(scope, seen->results)));
    }
    std::vector<Sighting> results = results_in_tests(usage, subject);
    const bool relays = !results.empty() && returns_from_a_callback(scope, code);
    for (Sighting& each : results) each.lone &= relays;
    // What is only handed on may be what a mock was told to give.
    if (std::ranges::all_of(results, &Sighting::patched) && only_hands_on(inference, code)) results.clear();
    add(clues, Source::Seen, std::move(results));
    return clues;
}

bool is_excused(const Module& module, LineRange lines) {
    return std::ranges::any_of(module.comments(lines), [](const Comment& comment) {
        return comment.text.contains("# type: ignore");
    });
}

bool converts_its_value(const Definition& setter) {
    const std::vector<Parameter> given = parameters(setter);
    if (given.size() != 1) return true;
    return std::ranges::any_of(mentions(*setter.node, given.front().name), [](const Node* use) {
        if (!is_load(*use)) return true;
        if (one_of(callee(*use->parent), {"getattr", "hasattr", "isinstance", "vars"}) ||
            use->field == Field::Value) {
            if (call_on(*use) == nullptr && !use->parent->is(Ast::FormattedValue)) return false;
        }
        const Node* statement = use;
        while (!statement->fills(Field::Body, Field::Orelse, Field::Test)) statement = statement->parent;
        return statement->is(Ast::Assign, Ast::AnnAssign);
    });
}

}  // namespace docent::checks::evidence
