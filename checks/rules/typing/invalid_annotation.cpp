// invalid-annotation: an annotation that is not a type, and `=` typed for `:`.
#include <algorithm>
#include <map>
#include <set>

#include "checks/python/semantic/bindings.hpp"
#include "checks/python/semantic/signature.hpp"
#include "checks/rules/typing/credibility.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;

struct Flaw {
    Message message;
    std::optional<Proposal> proposal;
};

Flaw mistaken_for(const Module& module, const Node& part, const std::string& meant,
                  std::vector<NeededImport> imports = {}) {
    return {{"invalid_annotation.meant", {{"written", std::string(module.source(part))}, {"meant", meant}}},
            Proposal{{{part.span, meant}}, std::move(imports)}};
}

/// Functions that are named like the type of what they make.
std::optional<Flaw> check_name(const Module& module, const Node& part) {
    static const std::map<std::string, std::string> kFactories{
        {"numpy.array", "ndarray"}, {"torch.tensor", "Tensor"}, {"paddle.tensor", "Tensor"}};
    const std::string name = standard_name(module, part);
    if (name == "any") return mistaken_for(module, part, "Any", {{"typing", "Any"}});
    if (name == "callable") {
        return mistaken_for(module, part, "Callable[..., Any]",
                            {{"typing", "Any"}, {"collections.abc", "Callable"}});
    }
    // Docstrings' words for the builtins.
    static const std::map<std::string_view, std::string> kWords{
        {"string", "str"}, {"integer", "int"}, {"boolean", "bool"}, {"double", "float"}};
    if (const auto word = kWords.find(part.id()); word != kWords.end()) {
        const semantic::Bindings bound = semantic::all_bindings(module.root());
        if (!bound.contains("*") && !bound.contains(std::string(word->first)))
            return mistaken_for(module, part, word->second);
    }
    const auto factory = kFactories.find(module.resolve(dotted_name(&part)));
    if (factory == kFactories.end() || !part.is(Ast::Attribute)) return std::nullopt;
    return mistaken_for(module, part, dotted_name(part.child(Field::Value)) + "." + factory->second);
}

/// Brackets are how `Callable` lists its parameters, and `()` is the empty tuple.
bool may_be_bracketed(const Module& module, const Node& part) {
    const Node* outer = part.parent->is(Ast::Tuple) ? part.parent->parent : part.parent;
    return outer->is(Ast::Subscript) && standard_name(module, *outer->child(Field::Value)) == "Callable";
}

/// The `int` of `Callable[int, str]`.
bool lacks_brackets(const Module& module, const Node& part) {
    const Node& list = *part.parent;
    if (!list.is(Ast::Tuple) || list.nodes.size() != 2 || list.nodes.front() != &part ||
        !may_be_bracketed(module, part))
        return false;
    const std::string name =
        standard_name(module, part.is(Ast::Subscript) ? *part.child(Field::Value) : part);
    return !name.empty() && name != "Concatenate";
}

std::optional<Flaw> check_part(const ChangedFile& file, const Node& part, int oldest_minor) {
    const Module& module = *file.head;
    const auto joined = [&](std::string_view separator) {
        const auto source = [&](const Node* node) { return module.source(*node); };
        return fmt::format("{}", fmt::join(part.nodes | std::views::transform(source), separator));
    };
    const bool any_syntax = defers_annotations(file);
    const bool is_literal =
        part.is(Ast::Constant) && !part.is_string() && !part.is_none() && !part.is_ellipsis();
    const bool is_bracketed = (part.is(Ast::List) || part.is(Ast::Tuple)) && !may_be_bracketed(module, part);
    if (is_bracketed && !part.nodes.empty() && (any_syntax || oldest_minor >= 9)) {
        const bool is_list = part.is(Ast::List) && part.nodes.size() == 1;
        if (is_list || part.is(Ast::Tuple)) {
            return mistaken_for(module, part,
                                fmt::format("{}[{}]", is_list ? "list" : "tuple", joined(", ")));
        }
    }
    if (part.is(Ast::BoolOp) && part.op == Op::Or && (any_syntax || oldest_minor >= 10)) {
        return mistaken_for(module, part, joined(" | "));
    }
    if (is_literal || is_bracketed || part.is(Ast::BoolOp) || part.is(Ast::Dict) || part.is(Ast::Set)) {
        return Flaw{{"invalid_annotation.not_a_type", {{"written", std::string(module.source(part))}}}};
    }
    if (lacks_brackets(module, part))
        return mistaken_for(module, part, fmt::format("[{}]", module.source(part)));
    return check_name(module, part);
}

void add_from_source(std::vector<Remark>& remarks, const Site& site, int oldest_minor) {
    std::optional<Span> flawed;
    for (const Node* part : type_parts(*site.file->head, *site.annotation)) {
        if (flawed && flawed->contains(part->span)) continue;
        auto flaw = check_part(*site.file, *part, oldest_minor);
        if (!flaw) continue;
        flawed = part->span;
        remarks.push_back({.path = site.file->path,
                           .lines = part->span.lines(),
                           .subject = site.label(),
                           .message = std::move(flaw->message),
                           .proposal = std::move(flaw->proposal)});
    }
}

/// The same mistake twice in one signature is one remark, with one fix for both.
void merge_repeats(std::vector<Remark>& remarks) {
    std::vector<Remark> merged;
    for (Remark& remark : remarks) {
        Remark* last = merged.empty() ? nullptr : &merged.back();
        if (last == nullptr || last->lines != remark.lines || last->message != remark.message) {
            merged.push_back(std::move(remark));
        } else if (last->proposal && remark.proposal) {
            last->proposal->splices.append_range(remark.proposal->splices);
        }
    }
    remarks = std::move(merged);
}

std::vector<Remark> check_file(const rules::Facts& facts, const ChangedFile& file) {
    std::vector<Remark> remarks;
    const std::vector<Site> sites = changed_sites(file);
    for (const Site& site : sites) add_from_source(remarks, site, facts.typing.oldest_minor);
    merge_repeats(remarks);
    for (const Diagnostic& error : errors_in(facts, file)) {
        const int line = error.span.begin.line;
        const bool is_undefined =
            error.kind == Diagnostic::Kind::UndefinedName && site_at(sites, error.span.begin) != nullptr;
        if (!(error.kind == Diagnostic::Kind::NotAType || is_undefined) || !error.is_new) continue;
        if (!is_undefined && facts.typing.files.at(file.path).scrutiny == Scrutiny::Impaired) continue;
        const auto on_line = [&](const auto& each) { return each.contains(line); };
        if (std::ranges::none_of(sites, on_line, &Site::lines) ||
            std::ranges::any_of(remarks, on_line, &Remark::lines) || is_pedantic(error, *file.head) ||
            is_side_effect(error, *file.head, facts.typing.files.at(file.path))) {
            continue;
        }
        const std::string words = fmt::format("{}\n{}", error.text(), error.hint);
        remarks.push_back(
            {.path = file.path,
             .lines = {line, line},
             .subject = error.message,
             .message = {is_undefined ? "invalid_annotation.undefined" : "invalid_annotation.by_mypy",
                         {},
                         {quotation(error, words)}},
             .severity = is_undefined || must_pass(facts.typing.files.at(file.path), facts.change.settings)
                             ? Severity::Error
                             : Severity::Note});
    }
    return remarks;
}

bool is_type(const Module& module, const Node& value) {
    if (value.is(Ast::BinOp) && value.op == Op::BitOr) {
        return std::ranges::all_of(
            value.nodes, [&](const Node* side) { return side->is_none() || is_type(module, *side); });
    }
    const std::string name =
        standard_name(module, value.is(Ast::Subscript) ? *value.child(Field::Value) : value);
    if (!name.empty()) return name != "any" && name != "callable";
    const Definition* defined = value.is(Ast::Name) ? module.find(value.id()) : nullptr;
    return defined != nullptr && defined->is_class();
}

bool may_hold_a_class(std::string_view name, const Node& scope) {
    static const RE2 kClassName(
        "(?i)(class|cls|type|factory|kind|cast|converter|constructor|parser)$|^_*(?-i)[A-Z]");
    bool used_as_class = false;
    walk(scope, [&](const Node& node) {
        if (node.last_name() != name) return true;
        const Node* callee = node.parent->child(Field::Func);
        used_as_class |=
            node.field == Field::Func || in_annotation(node) ||
            (callee != nullptr && callee->last_name().starts_with("is") &&
             node.parent->children(Field::Args).size() == 2 && node.parent->nodes.back() == &node);
        return true;
    });
    return used_as_class || RE2::PartialMatch(name, kClassName);
}

/// Whether a method gives the attribute a value that is no class.
bool is_set_to_a_value(const Module& module, const Definition& owner, const Node& target, const Node& type) {
    // `parent = Node` may be a default that instances override with another class.
    const bool is_own_class = type.is(Ast::Name) && standard_name(module, type).empty();
    return std::ranges::any_of(find_all(*owner.node, Ast::Assign), [&](const Node* assignment) {
        if (dotted_name(assignment->child(Field::Targets)) != fmt::format("self.{}", target.id()))
            return false;
        const Node& value = *assignment->child(Field::Value);
        if (!value.is(Ast::Name)) return !is_type(module, value);
        const auto parameters = find_all(*module.definition_at(value.span.begin.line).node, Ast::Arg);
        const auto parameter =
            std::ranges::find(parameters, value.id(), [](const Node* arg) { return arg->arg(); });
        const Node* annotation =
            parameter == parameters.end() ? nullptr : (*parameter)->child(Field::Annotation);
        if (annotation == nullptr) return !is_own_class && !is_type(module, value);
        return !RE2::PartialMatch(module.source(*annotation), R"(\b([tT]ype|Callable)\b)");
    });
}

/// A class whose annotations are its fields.
bool is_record(const Module& module, const Definition& owner) {
    return owner.has_decorator("dataclass") ||
           std::ranges::any_of(owner.node->children(Field::Bases), [&](const Node* base) {
               const std::string name = standard_name(module, *base);
               return name == "TypedDict" || name == "NamedTuple";
           });
}

Remark colon_remark(const ChangedFile& file, std::string_view name, Span target, const Node& type) {
    return {.path = file.path,
            .lines = {target.begin.line, type.span.end.line},
            .subject = std::string(name),
            .message = {"invalid_annotation.equals_for_colon",
                        {{"name", std::string(name)}, {"type", std::string(file.head->source(type))}}},
            .proposal = Proposal{.splices = {{{target.end, type.span.begin}, ": "}}}};
}

/// `name = str` where `name: str` was meant. Keeping a class in an attribute is common, so one that is
/// called, or named like a class, is left alone.
void add_attributes(std::vector<Remark>& remarks, const ChangedFile& file, const Definition& owner) {
    const Module& module = *file.head;
    const Definition* before = file.before(owner);
    for (const Node* statement : owner.node->children(Field::Body)) {
        if (!statement->is(Ast::Assign) || statement->nodes.size() != 2 ||
            !file.wrote(statement->span.lines()))
            continue;
        const Node& target = *statement->child(Field::Targets);
        const Node& value = *statement->child(Field::Value);
        if (!target.is(Ast::Name) || !is_type(module, value) || may_hold_a_class(target.id(), module.root()))
            continue;
        const auto same = [&](const Node* old) { return shape(*old) == shape(*statement); };
        if (before != nullptr && std::ranges::any_of(before->node->nodes, same)) continue;
        if (is_record(module, owner) || is_set_to_a_value(module, owner, target, value)) {
            remarks.push_back(colon_remark(file, target.id(), target.span, value));
        }
    }
}

/// Only the base can tell `def f(n=int)` from `def zeros(dtype=int)`: there, the parameter was required.
void add_parameters(std::vector<Remark>& remarks, const ChangedFile& file, const Definition& function) {
    const Definition* before = file.before(function);
    if (before == nullptr || !before->is_function()) return;
    for (const semantic::Parameter& parameter : semantic::parameters(function)) {
        const auto old = semantic::parameter(*before, parameter.name);
        if (!old || old->fallback != nullptr || parameter.annotation != nullptr ||
            parameter.fallback == nullptr)
            continue;
        if (is_type(*file.head, *parameter.fallback) && !may_hold_a_class(parameter.name, *function.node)) {
            remarks.push_back(colon_remark(file, parameter.name, parameter.node->span, *parameter.fallback));
        }
    }
}

std::vector<Remark> check_invalid_annotation(const rules::Facts& facts) {
    std::vector<Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        remarks.append_range(check_file(facts, file));
        for (const Definition& definition : file.head->definitions()) {
            if (definition.is_class()) add_attributes(remarks, file, definition);
            if (definition.is_function()) add_parameters(remarks, file, definition);
        }
    }
    return remarks;
}

}  // namespace

rules::Rule invalid_annotation() {
    return {.name = "invalid-annotation",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ModuleTypes},
            .check = check_invalid_annotation,
            .outranks = {"type-error", "missing-instance-attribute", "runtime-change"}};
}

}  // namespace docent::checks::typing
