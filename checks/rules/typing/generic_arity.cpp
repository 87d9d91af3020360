// generic-arity: `dict[str]`, and `tuple[str]` where there are many.
#include <algorithm>
#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_join.h>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/rules/typing/credibility.hpp"
#include "checks/rules/typing/generics.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;
using Nodes = std::vector<const Node*>;

Proposal with_arguments(const Node& subscript, std::string text) {
    Proposal proposal{.splices = {{subscript.child(Field::Slice)->span, std::move(text)}}};
    if (RE2::PartialMatch(proposal.splices.front().text, R"(\bAny\b)"))
        proposal.imports = {{"typing", "Any"}};
    return proposal;
}

Proposal with_any(Position at, std::string text) {
    return {.splices = {{{at, at}, std::move(text)}}, .imports = {{"typing", "Any"}}};
}

std::optional<Proposal> add_missing(const Module& module, const Node& subscript, std::string_view generic) {
    const Node& given = *type_arguments(subscript).front();
    if (given.is(Ast::Slice)) {
        if (given.nodes.size() != 2) return std::nullopt;
        return with_arguments(
            subscript, fmt::format("{}, {}", module.source(*given.nodes[0]), module.source(*given.nodes[1])));
    }
    if (generic == "Callable") {
        if (given.is(Ast::List) || given.is_ellipsis()) return with_any(given.span.end, ", Any");
        return with_arguments(subscript, fmt::format("..., {}", module.source(given)));
    }
    if (generic == "Coroutine") return with_any(given.span.begin, "Any, Any, ");
    // What can hardly be a key was meant as the value.
    const bool is_value =
        given.is(Ast::Subscript) || given.last_name() == "float" || given.last_name() == "bool";
    return is_value ? with_any(given.span.begin, "Any, ") : with_any(given.span.end, ", Any");
}

std::optional<Proposal> merge_extra(const Site& site, const Node& subscript, std::string_view generic,
                                    bool has_unions) {
    std::vector<std::string_view> given;
    for (const Node* argument : type_arguments(subscript)) {
        if (argument->is_string()) return std::nullopt;
        const auto source = site.file->head->source(*argument);
        if (!argument->is_ellipsis() && !std::ranges::contains(given, source)) given.push_back(source);
    }
    if (generic == "Callable") {
        const Nodes all = type_arguments(subscript);
        const Position open = all.front()->span.begin;
        const Position close = all[all.size() - 2]->span.end;
        return Proposal{.splices = {{{open, open}, "["}, {{close, close}, "]"}}};
    }
    if (arity_of(generic)->most != 1 || (given.size() > 1 && !has_unions)) return std::nullopt;
    return with_arguments(subscript, absl::StrJoin(given, " | "));
}

/// The expressions that give a site its value: results, a default, or what is assigned.
Nodes values_of(const Site& site) {
    const Node& holder = *site.annotation->parent;
    Nodes values{holder.child(Field::Value)};
    if (site.kind == Site::Kind::Parameter) {
        values.push_back(
            semantic::parameter(*site.owner, site.name).value_or(semantic::Parameter{}).fallback);
    }
    for (const Node* node : site.kind == Site::Kind::Result ? semantic::own_nodes(holder) : Nodes{}) {
        if (node->is(Ast::Return)) values.push_back(node->child(Field::Value));
    }
    const bool is_member = site.kind == Site::Kind::Variable && site.owner->is_class();
    for (const Node* use :
         is_member ? semantic::self_attributes(*site.file->head, *site.owner->node) : Nodes{}) {
        if (use->attr() == site.name) values.push_back(semantic::assigned_value(*use));
    }
    std::erase(values, nullptr);
    return values;
}

bool builds_many(const Node& value) {
    if (value.is(Ast::Tuple)) return value.nodes.size() != 1 || value.nodes.front()->is(Ast::Starred);
    return value.is(Ast::Call) && dotted_name(value.child(Field::Func)) == "tuple";
}

bool reads_many(const Node& name) {
    static const std::set<std::string_view> kConsumers{"join",   "sum",       "max", "min",
                                                       "sorted", "enumerate", "zip"};
    const Node& user = *name.parent;
    if (name.field == Field::Iter) return true;
    if (name.field == Field::Args && user.is(Ast::Call))
        return kConsumers.contains(user.child(Field::Func)->last_name());
    if (name.field == Field::Comparators) return user.op == Op::In || user.op == Op::NotIn;
    const Node* index = name.field == Field::Value ? user.child(Field::Slice) : nullptr;
    return index != nullptr && index->is_int() && index->value() != "0";
}

/// Code that shows a one-element tuple to be meant for any number. Null if there is none.
const Node* evidence_of_many(const Site& site) {
    for (const Node* value : values_of(site)) {
        if (builds_many(*value)) return value;
    }
    const bool is_one_value =
        site.annotation->parent->field != Field::Vararg && site.annotation->parent->field != Field::Kwarg;
    if (site.kind != Site::Kind::Parameter || !is_one_value) return nullptr;
    for (const Node* name : find_all(*site.owner->node, Ast::Name)) {
        if (name->id() != site.name) continue;
        if (name->context == Context::Store) break;
        if (reads_many(*name)) return name;
    }
    return nullptr;
}

/// `list[X]` in a union with `tuple[X]`. Null if there is none.
const Node* list_beside(const Site& site, const Node& element) {
    const Module& module = *site.file->head;
    for (const Node* part : type_parts(module, *site.annotation)) {
        if (part->is(Ast::Subscript) &&
            absl::EqualsIgnoreCase(standard_name(module, *part->child(Field::Value)), "list") &&
            module.source(*part->child(Field::Slice)) == module.source(element))
            return part;
    }
    return nullptr;
}

/// The type of a tuple of several that passed through the site while examples ran. Empty if none did.
std::string observed_many(const rules::Facts& facts, const Site& site) {
    static const RE2 kMany(R"(tuple\[[^\[]*,.*)");
    const auto found = facts.examples.observed.find({site.file->path, site.owner->key});
    if (found == facts.examples.observed.end() || site.kind == Site::Kind::Variable) return "";
    auto seen = found->second;
    for (const std::string& type :
         site.kind == Site::Kind::Result ? seen.results : seen.parameters[site.name]) {
        if (RE2::FullMatch(type, kMany)) return type;
    }
    return "";
}

/// Whether the part is the whole annotation, or one choice of a union that is.
bool is_outermost(const Module& module, const Node& part, const Node& annotation) {
    if (&part == &annotation) return true;
    const Node& outer = *part.parent;
    const std::string generic =
        outer.is(Ast::Subscript) ? standard_name(module, *outer.child(Field::Value)) : "";
    const bool keeps_meaning = outer.is(Ast::BinOp) || outer.is(Ast::Tuple) || generic == "Optional" ||
                               generic == "Union" || generic == "ClassVar" || generic == "Final";
    return keeps_meaning && is_outermost(module, outer, annotation);
}

std::optional<Remark> check_tuple(const rules::Facts& facts, const Site& site, const Node& subscript) {
    const Module& module = *site.file->head;
    const Nodes given = type_arguments(subscript);
    if (given.size() != 1 || given.front()->is(Ast::Starred) ||
        module.source(*given.front()).contains("Unpack[") ||
        !is_outermost(module, subscript, *site.annotation)) {
        return std::nullopt;
    }
    // `tuple[int] | tuple[int, int]` spells out the lengths.
    const auto is_rival = [&](const Node* part) {
        return part != &subscript && part->is(Ast::Subscript) && !part->span.contains(subscript.span) &&
               !subscript.span.contains(part->span) &&
               absl::StrContainsIgnoreCase(module.source(*part), "tuple");
    };
    const Node* proof = evidence_of_many(site);
    const std::string seen = observed_many(facts, site);
    const Node* list = list_beside(site, *given.front());
    if ((proof == nullptr && seen.empty() && list == nullptr) ||
        std::ranges::any_of(type_parts(module, *site.annotation), is_rival))
        return std::nullopt;
    const Position end = given.front()->span.end;
    Remark remark{.message = {"generic_arity.one_element_tuple",
                              {{"annotation", std::string(module.source(subscript))},
                               {"element", std::string(module.source(*given.front()))}}},
                  .proposal = Proposal{.splices = {{{end, end}, ", ..."}}}};
    std::string& evidence = remark.message.args["evidence"];
    if (proof != nullptr) {
        evidence = absl::StripAsciiWhitespace(module.text().line(proof->span.begin.line));
    } else if (!seen.empty()) {
        remark.message.key = "generic_arity.longer_in_examples";
        evidence = seen;
    } else {
        remark.severity = Severity::Note;
        evidence = module.source(*list);
    }
    return remark;
}

std::optional<Remark> check_subscript(const rules::Facts& facts, const Site& site, const Node& subscript) {
    const Module& module = *site.file->head;
    const std::string generic = standard_name(module, *subscript.child(Field::Value));
    if (generic == "tuple" || generic == "Tuple") return check_tuple(facts, site, subscript);
    const auto arity = arity_of(generic);
    const std::size_t count = type_arguments(subscript).size();
    if (!arity || (arity->least <= count && count <= arity->most)) return std::nullopt;
    Remark remark{.message = {count < arity->least ? "generic_arity.too_few" : "generic_arity.too_many",
                              {{"annotation", std::string(module.source(subscript))},
                               {"generic", generic},
                               {"count", std::to_string(count < arity->least ? arity->least : arity->most)},
                               {"example", fmt::format("{}[{}]", generic, arity->example)}}}};
    if (count > arity->most) {
        remark.proposal = merge_extra(site, subscript, generic,
                                      defers_annotations(*site.file) || facts.typing.oldest_minor >= 10);
    } else if (count == 1) {
        remark.proposal = add_missing(module, subscript, generic);
    }
    return remark;
}

std::vector<Remark> check_generic_arity(const rules::Facts& facts) {
    std::vector<Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        std::set<int> remarked;
        for (const Site& site : changed_sites(file)) {
            for (const Node* part : type_parts(*file.head, *site.annotation)) {
                auto remark = part->is(Ast::Subscript) ? check_subscript(facts, site, *part) : std::nullopt;
                if (!remark) continue;
                remark->path = file.path;
                remark->lines = part->span.lines();
                remark->subject = site.label();
                remarked.insert_range(std::views::iota(site.lines().first, site.lines().last + 1));
                remarks.push_back(*std::move(remark));
            }
        }
        // mypy also knows the project's own generics, and reads aliases and quoted annotations.
        for (const Diagnostic& error : errors_in(facts, file)) {
            const int line = error.span.begin.line;
            if (error.kind != Diagnostic::Kind::Miscount || !error.is_new || !file.wrote({line, line}) ||
                !remarked.insert(line).second)
                continue;
            remarks.push_back({.path = file.path,
                               .lines = {line, line},
                               .subject = error.message,
                               .message = {"generic_arity.by_mypy", {{"error", error.message}}},
                               .severity = must_pass(facts.typing.files.at(file.path), facts.change.settings)
                                               ? Severity::Error
                                               : Severity::Note});
        }
    }
    return remarks;
}

}  // namespace

rules::Rule generic_arity() {
    return {.name = "generic-arity",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ModuleTypes},
            .check = check_generic_arity,
            .outranks = {"type-error", "invalid-annotation"}};
}

}  // namespace docent::checks::typing
