// TypedDicts that require keys which callers may leave out, or allow a None that nothing asks for.
#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/match.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/example_calls.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;
using Names = std::set<std::string_view>;

/// How the functions that take a TypedDict, and their examples, treat its keys.
struct KeyUses {
    bool is_taken = false;
    bool is_merged = false;  // It is laid over a dict of defaults.
    Names with_fallback;
    Names indexed;
    Names left_out;
    Names may_be_none;
    std::string documentation;
};

std::string_view key_of(const Node& field) {
    return field.child(Field::Target)->id();
}

/// The `options or {}` or `{} if options is None else options` that a use is part of, or else the use.
const Node& with_stand_in(const Node* use) {
    const bool is_choice =
        use->parent->is(Ast::BoolOp) || (use->parent->is(Ast::IfExp) && use->field != Field::Test);
    return is_choice ? *use->parent : *use;
}

bool catches_missing_key(const Node& access) {
    for (const Node* node = &access; node->parent != nullptr; node = node->parent) {
        if (!node->parent->is(Ast::Try) || node->field != Field::Body) continue;
        return std::ranges::any_of(node->parent->children(Field::Handlers), [](const Node* handler) {
            return !mentions(*handler, "KeyError").empty() && find_all(*handler, Ast::Raise).empty();
        });
    }
    return false;
}

/// `{**DEFAULTS, **use}`, `{"a": 1, **use}` or `DEFAULTS | use`.
bool overrides_defaults(const Node& use, const std::vector<const Node*>& fields) {
    const Node& merge = *use.parent;
    const bool is_last_part = merge.is(Ast::Dict) ? merge.children(Field::Values).back() == &use &&
                                                        merge.children(Field::Keys).back()->is(Ast::Absent)
                                                  : merge.op == Op::BitOr && use.field == Field::Right;
    if (!is_last_part) return false;
    const Node& under = merge.is(Ast::Dict) ? merge : *merge.child(Field::Left);
    const auto keys = under.children(Field::Keys);
    const auto is_given = [&](const Node* field) {
        return std::ranges::contains(keys, key_of(*field), [](const Node* key) { return key->value(); });
    };
    const Node* first = under.is(Ast::Dict) ? under.child(Field::Values) : &under;
    return std::ranges::all_of(fields, is_given) ||
           (first != &use && absl::StrContainsIgnoreCase(dotted_name(first), "default"));
}

void note_read(const Node& use, KeyUses& usage) {
    const Node* key = constant_key(use);
    if (key == nullptr) return;
    const Node& access = *use.parent;
    const Node* call = call_on(use);
    const bool demands = access.is(Ast::Subscript) || (call != nullptr && callee(*call) == "pop" &&
                                                       call->children(Field::Args).size() == 1);
    (demands && !catches_missing_key(access) ? usage.indexed : usage.with_fallback).insert(key->value());
    if (access.is(Ast::Subscript) && (is_tested(access) || access.parent->is(Ast::Assign)))
        usage.may_be_none.insert(key->value());
}

using Entries = std::map<std::string_view, const Node*>;

/// Of `{"a": 1}` or `dict(a=1)`, or with `by_keywords` of any call. Nothing unless every key is spelt out.
std::optional<Entries> entries_of(const Node& value, bool by_keywords) {
    Entries entries;
    if (value.is(Ast::Dict)) {
        for (const auto [key, item] :
             std::views::zip(value.children(Field::Keys), value.children(Field::Values)))
            entries[key->is_string() ? key->value() : ""] = item;
    } else if (by_keywords || (callee(value) == "dict" && value.child(Field::Args) == nullptr)) {
        for (const Node* keyword : value.children(Field::Keywords))
            entries[keyword->arg()] = keyword->child(Field::Value);
    } else {
        return std::nullopt;
    }
    return entries.contains("") ? std::nullopt : std::optional(entries);
}

void note_passed(const std::optional<Entries>& entries, const std::vector<const Node*>& fields,
                 KeyUses& usage) {
    if (!entries) return;
    for (const Node* field : fields) {
        const auto given = entries->find(key_of(*field));
        if (given == entries->end()) {
            usage.left_out.insert(key_of(*field));
        } else if (given->second->is_none()) {
            usage.may_be_none.insert(key_of(*field));
        }
    }
}

/// The uses of a parameter, and of the variables and attributes that it is stored in.
std::vector<const Node*> uses_of(const Module& module, const Definition& function, std::string_view name) {
    const std::vector<const Node*> direct = mentions(*function.node, name);
    std::vector<const Node*> uses = direct;
    for (const Node* use : direct) {
        const Node& value = with_stand_in(use);
        if (value.field != Field::Value || !value.parent->is(Ast::Assign, Ast::AnnAssign)) continue;
        const Node& target = *value.parent->nodes.front();
        if (target.is(Ast::Name)) uses.append_range(mentions(*function.node, target.id()));
        if (!target.is(Ast::Attribute) || !function.parent->is_class()) continue;
        std::ranges::copy_if(self_attributes(module, *function.parent->node), std::back_inserter(uses),
                             [&](const Node* other) { return other->attr() == target.attr(); });
    }
    return uses;
}

void note_parameter(const ReviewedFile& reviewed, const Definition& function, const Parameter& given,
                    const std::vector<const Node*>& fields, KeyUses& usage) {
    usage.is_taken = true;
    for (const Node* use : uses_of(reviewed.module, function, given.name)) {
        note_read(with_stand_in(use), usage);
        usage.is_merged |= overrides_defaults(with_stand_in(use), fields);
    }
    if (given.fallback != nullptr) note_passed(entries_of(*given.fallback, false), fields, usage);
    for (const auto& [example, value] :
         example_arguments(reviewed.facts.usage, reviewed.scope, function, given)) {
        const Node* assignment = example->own(value->id());
        const bool is_final = assignment != nullptr && assignment->child(Field::Value) != nullptr &&
                              std::ranges::none_of(mentions(example->module().root(), value->id()),
                                                   [](const Node* use) { return is_mutated(*use); });
        note_passed(entries_of(is_final ? *assignment->child(Field::Value) : *value, given.variadic), fields,
                    usage);
    }
    for (const Definition* owner : {&function, getter_of(reviewed.module, function), function.parent}) {
        if (owner != nullptr && owner->docstring != nullptr)
            usage.documentation += std::string(owner->docstring->value()) + "\n\n";
    }
}

bool takes(const Scope& scope, const Parameter& given, const Definition& record) {
    if (given.annotation == nullptr ||
        !has_word(scope.module().source(*given.annotation), record.node->name()))
        return false;
    if (given.variadic) return last_part(dotted_name(given.annotation->child(Field::Value))) == "Unpack";
    const Type type = without_none(read_annotation(scope, *given.annotation));
    return last_part(type.name) == record.node->name();
}

KeyUses usage_of(const ReviewedFile& reviewed, const Definition& record,
                 const std::vector<const Node*>& fields) {
    KeyUses usage;
    for (const Definition& function : reviewed.module.definitions()) {
        if (!function.is_function()) continue;
        for (const Parameter& given : parameters(function)) {
            if (takes(reviewed.scope, given, record))
                note_parameter(reviewed, function, given, fields, usage);
        }
    }
    if (record.docstring != nullptr) usage.documentation += record.docstring->value();
    return usage;
}

/// The module that the file takes `TypedDict` from, which its Python therefore has.
std::string typing_module(const Module& module) {
    return module.resolve("TypedDict").starts_with("typing_extensions") ? "typing_extensions" : "typing";
}

std::optional<Remark> required_but_optional(const ReviewedFile& reviewed, const Definition& record,
                                            std::vector<const Node*> fields, const KeyUses& usage) {
    const Module& module = reviewed.module;
    if (record.node->child(Field::Keywords) != nullptr) return std::nullopt;
    std::erase_if(fields, [&](const Node* field) {
        return module.source(*field->child(Field::Annotation)).contains("Required[");
    });
    const auto is_optional = [&](const Node* field) {
        return usage.is_merged || usage.with_fallback.contains(key_of(*field)) ||
               usage.left_out.contains(key_of(*field));
    };
    std::vector<std::string_view> names;
    Proposal one_by_one{.imports = {{typing_module(module), "NotRequired"}}};
    bool some_are_needed = false;
    for (const Node* field : fields) {
        if (!is_optional(field)) {
            some_are_needed |= usage.indexed.contains(key_of(*field));
            continue;
        }
        names.push_back(key_of(*field));
        const Span span = field->child(Field::Annotation)->span;
        one_by_one.splices.push_back({{span.begin, span.begin}, "NotRequired["});
        one_by_one.splices.push_back({{span.end, span.end}, "]"});
    }
    if (names.empty()) return std::nullopt;
    const Position end = record.node->children(Field::Bases).back()->span.end;
    const bool read = usage.is_merged || std::ranges::any_of(names, [&](std::string_view name) {
                          return usage.with_fallback.contains(name);
                      });
    return Remark{
        .lines = {record.node->span.begin.line,
                  some_are_needed ? one_by_one.splices.back().span.end.line : end.line},
        .message = {.key = "annotations.optional_keys",
                    .args = {{"name", record.name},
                             {"keys", absl::StrJoin(names, "\n")},
                             {"evidence",
                              read ? "annotations.optional_keys.read" : "annotations.optional_keys.left_out"},
                             {"better", some_are_needed ? "NotRequired[...]" : "total=False"}}},
        .proposal = some_are_needed ? one_by_one : Proposal{.splices = {{{end, end}, ", total=False"}}}};
}

/// Whether a line about the key, or the one that continues it, mentions None.
bool documents_none(std::string_view documentation, std::string_view key) {
    bool about_key = false;
    for (const std::string_view line : absl::StrSplit(documentation, '\n')) {
        if ((about_key || has_word(line, key)) && has_word(line, "None")) return true;
        about_key = has_word(line, key);
    }
    return false;
}

/// Whether the module itself may put None under the key, or has a parameter of that name for it to mirror.
bool may_store_none(const Scope& scope, std::string_view key) {
    bool found = false;
    walk(scope.module().root(), [&](const Node& node) {
        found |= (node.field == Field::Keys && node.value() == key) || node.arg() == key;
        return !found;
    });
    return found;
}

std::optional<Remark> undocumented_none(const ReviewedFile& reviewed, const Node& field,
                                        const KeyUses& usage) {
    const std::string_view key = key_of(field);
    const Node* type = field.child(Field::Annotation);
    if (type->is(Ast::Subscript) && dotted_name(type->child(Field::Value)).ends_with("Required"))
        type = type->child(Field::Slice);
    const bool with_bar = type->is(Ast::BinOp) && type->nodes.back()->is_none();
    const bool optional =
        type->is(Ast::Subscript) && last_part(dotted_name(type->child(Field::Value))) == "Optional";
    const bool commented = reviewed.module.text().line(field.span.end.line).contains('#');
    if ((!with_bar && !optional) || commented || !reviewed.file.wrote(field.span.lines()) ||
        usage.may_be_none.contains(key) || documents_none(usage.documentation, key) ||
        may_store_none(reviewed.scope, key)) {
        return std::nullopt;
    }
    const Splice drop =
        with_bar ? Splice{{type->nodes.front()->span.end, type->span.end}, ""}
                 : Splice{type->span, std::string(reviewed.module.source(*type->child(Field::Slice)))};
    return Remark{.lines = field.span.lines(),
                  .subject = std::string(key),
                  .message = {.key = "annotations.undocumented_none", .args = {{"key", std::string(key)}}},
                  .proposal = Proposal{.splices = {drop}}};
}

std::vector<Remark> check_typeddict_optional_keys(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    for (const Definition& record : reviewed.module.definitions()) {
        if (!record.is_class() || !reviewed.file.wrote(record.lines) ||
            !reviewed.scope.lineage(*record.node).includes("TypedDict"))
            continue;
        std::vector<const Node*> fields = record.node->children(Field::Body);
        std::erase_if(fields, [](const Node* statement) { return !statement->is(Ast::AnnAssign); });
        const KeyUses usage = usage_of(reviewed, record, fields);
        if (!usage.is_taken) continue;
        for (const Node* field : fields) {
            if (auto remark = undocumented_none(reviewed, *field, usage))
                remarks.push_back(std::move(*remark));
        }
        auto remark = required_but_optional(reviewed, record, fields, usage);
        if (remark && reviewed.file.wrote(remark->lines)) remarks.push_back(std::move(*remark));
    }
    return remarks;
}

}  // namespace

Rule typeddict_optional_keys() {
    return {.name = "typeddict-optional-keys", .check = per_file<check_typeddict_optional_keys>};
}

}  // namespace docent::checks::rules::annotations
