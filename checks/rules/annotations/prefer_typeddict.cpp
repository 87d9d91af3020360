// Public dicts whose keys are few, fixed and documented, and so could be a TypedDict.
#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/clues.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/rules/annotations/parameter_advice.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// A longer table costs more to keep up than it tells.
constexpr std::size_t kMaxKeys = 10;

struct Key {
    std::string name;
    Type type;
};

struct Draft {
    std::vector<Key> keys;
    bool total = true;

    void add(std::string_view name, const Type& type) {
        const auto found = std::ranges::find(keys, name, &Key::name);
        if (found == keys.end()) {
            keys.push_back({std::string(name), type});
        } else if (!found->type.known()) {
            found->type = type;
        }
    }
};

bool is_plain_dict(const Type& declared) {
    const Type type = without_none(declared);
    return one_of(type.name, {"dict", "collections.Mapping"}) &&
           (type.arguments.size() != 2 || type.arguments.front().is("str"));
}

Docstring docstring_for(const Definition& function) {
    const Definition* owner =
        function.docstring == nullptr && function.node->name() == "__init__" ? function.parent : &function;
    return owner->docstring == nullptr ? Docstring() : read_docstring(owner->docstring->value());
}

/// The keys that a docstring lists with their types.
Draft listed(const Scope& scope, const std::vector<DocumentedName>& entries) {
    Draft draft;
    for (const DocumentedName& entry : entries) draft.add(entry.name, read_documented(scope, entry.type));
    if (std::ranges::none_of(draft.keys, [](const Key& key) { return key.type.known(); })) draft.keys.clear();
    return draft;
}

std::optional<Draft> if_worthwhile(Draft draft, const Docstring& docstring) {
    static const RE2 identifier(R"([A-Za-z_]\w*)");
    static const RE2 open_ended(R"((?i)\betc\b|and so on|\b(any |and )other keys|\barbitrary\b)");
    const bool documented = std::ranges::all_of(draft.keys, [&](const Key& key) {
        return RE2::FullMatch(key.name, identifier) && has_word(docstring.prose, key.name);
    });
    const bool worthwhile = documented && draft.keys.size() >= 2 && draft.keys.size() <= kMaxKeys &&
                            !RE2::PartialMatch(docstring.prose, open_ended);
    return worthwhile ? std::optional(std::move(draft)) : std::nullopt;
}

/// `x is None`, `if x`, `x = {}` or `x or {}`: what an optional dict needs before it is read.
bool only_defaults(const Node& use) {
    return !is_load(use) || use.field == Field::Test || use.parent->is(Ast::UnaryOp, Ast::BoolOp) ||
           use.parent->applies(Op::Is, Op::IsNot);
}

std::optional<Draft> parameter_draft(const Subject& subject, const Parameter& given) {
    if (subject.code == nullptr || given.variadic ||
        !is_plain_dict(read_annotation(*subject.scope, *given.annotation)))
        return std::nullopt;
    const Docstring docstring = docstring_for(*subject.code);
    const DocumentedName* entry = docstring.parameter(given.name);
    Draft draft = entry == nullptr ? Draft() : listed(*subject.code_scope, entry->keys);
    const bool is_listed = !draft.keys.empty();
    for (const Node* use : mentions(*subject.code->node, given.name)) {
        const Node* key = constant_key(*use);
        if (key == nullptr) {
            const bool any_key = use->parent->is(Ast::Subscript) || use->field == Field::Iter;
            if (any_key || (!is_listed && !only_defaults(*use))) return std::nullopt;
            continue;
        }
        const Node* call = call_on(*use);
        const bool has_fallback = call != nullptr && call->children(Field::Args).size() == 2;
        draft.add(key->value(),
                  has_fallback
                      ? without_none(Inference(*subject.code_scope).of(*call->children(Field::Args).back()))
                      : Type{});
        draft.total &= use->parent->is(Ast::Subscript);
    }
    return if_worthwhile(std::move(draft), docstring);
}

/// The dict display that a `return` gives, directly or through a variable that nothing else touches.
const Node* returned_display(const Node& function, const Node* value) {
    if (value != nullptr && value->is(Ast::Name)) {
        const auto uses = mentions(function, value->id());
        value = uses.size() == 2 ? assigned_value(*uses.front()) : nullptr;
    }
    return value != nullptr && (value->is(Ast::Dict) ||
                                (callee(*value) == "dict" && value->child(Field::Args) == nullptr))
               ? value
               : nullptr;
}

std::optional<Draft> built_draft(const Subject& subject) {
    Inference inference(*subject.code_scope);
    Draft draft;
    std::set<std::size_t> sizes;
    for (const Node* node : own_nodes(*subject.code->node)) {
        if (!node->is(Ast::Return) || node->child(Field::Value) == nullptr ||
            node->child(Field::Value)->is_none())
            continue;
        const Node* display = returned_display(*subject.code->node, node->child(Field::Value));
        if (display == nullptr) return std::nullopt;
        const auto keys = display->children(Field::Keys);
        const auto values = display->children(Field::Values);
        if (!std::ranges::all_of(keys, &Node::is_string)) return std::nullopt;
        for (std::size_t i = 0; i < keys.size(); ++i) draft.add(keys[i]->value(), inference.of(*values[i]));
        for (const Node* keyword : display->children(Field::Keywords))
            draft.add(keyword->arg(), inference.of(*keyword->child(Field::Value)));
        sizes.insert(keys.size() + display->children(Field::Keywords).size());
    }
    return sizes == std::set{draft.keys.size()} ? std::optional(std::move(draft)) : std::nullopt;
}

std::optional<Draft> result_draft(const Subject& subject) {
    if (subject.code == nullptr ||
        !is_plain_dict(read_annotation(*subject.scope, *subject.function->node->child(Field::Returns))))
        return std::nullopt;
    const Docstring docstring = docstring_for(*subject.code);
    Draft documented = listed(*subject.code_scope, docstring.result.keys);
    if (documented.keys.empty() && is_getter(*subject.code)) {
        documented = listed(*subject.code_scope, docstring.keys);
        documented.total = setter_of(subject.code_scope->module(), *subject.code) == nullptr;
    }
    std::optional<Draft> built = built_draft(subject);
    if (!built) return if_worthwhile(std::move(documented), docstring);
    for (const Key& key : documented.keys) built->add(key.name, key.type);
    return if_worthwhile(std::move(*built), docstring);
}

Remark show(const Draft& draft, const Scope& scope, const Node& annotation, std::string_view name,
            std::string key) {
    const Type declared = without_none(read_annotation(scope, annotation));
    const Type any_value = declared.arguments.size() == 2 ? declared.arguments.back() : Type{};
    std::string text = "class _";
    for (const std::string_view word : absl::StrSplit(last_part(name), '_', absl::SkipEmpty())) {
        absl::StrAppend(&text, absl::AsciiStrToUpper(word.substr(0, 1)), word.substr(1));
    }
    absl::StrAppend(&text, "(TypedDict", draft.total ? "" : ", total=False", "):\n");
    std::vector<std::string_view> names;
    for (const Key& entry : draft.keys) {
        absl::StrAppend(&text, "    ", entry.name, ": ", display(entry.type.known() ? entry.type : any_value),
                        "\n");
        names.push_back(entry.name);
    }
    return {.lines = annotation.span.lines(),
            .subject = std::string(name),
            .message = {
                .key = std::move(key),
                .args = {{"name", std::string(name)}, {"keys", absl::StrJoin(names, "\n")}},
                .excerpts = {{.label = "annotations.draft", .text = std::move(text), .syntax = "python"}}}};
}

std::vector<Remark> check_prefer_typeddict(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    for (const Definition* function : reviewed.written_functions()) {
        if (!is_public(reviewed.module, *function) || function->has_decorator("override")) continue;
        const Subject subject = subject_of(reviewed.scope, *function);
        for (const Parameter& given : parameters(*function)) {
            if (const auto draft =
                    reviewed.typed(*function, given) ? parameter_draft(subject, given) : std::nullopt) {
                remarks.push_back(show(*draft, reviewed.scope, *given.annotation, given.name,
                                       "annotations.typeddict_param"));
            }
        }
        if (const auto draft = reviewed.typed_result(*function) ? result_draft(subject) : std::nullopt) {
            remarks.push_back(show(*draft, reviewed.scope, *function->node->child(Field::Returns),
                                   function->name, "annotations.typeddict_result"));
        }
    }
    return remarks;
}

}  // namespace

bool has_documented_keys(const ReviewedFile& reviewed, const Definition& function,
                         const Parameter& parameter) {
    return parameter_draft(subject_of(reviewed.scope, function), parameter).has_value();
}

Rule prefer_typeddict() {
    return {.name = "prefer-typeddict", .check = per_file<check_prefer_typeddict>};
}

}  // namespace docent::checks::rules::annotations
