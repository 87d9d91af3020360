#include "checks/python/types/records.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

/// A longer table costs more to keep up than it tells.
constexpr std::size_t kMaxKeys = 10;

void add_key(Record& record, std::string_view name, const Type& type) {
    const auto found = std::ranges::find(record.keys, name, &Record::Key::name);
    if (found == record.keys.end()) {
        record.keys.push_back({std::string(name), type});
    } else if (!found->type.known()) {
        found->type = type;
    }
}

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
Record listed(const Scope& scope, const std::vector<DocumentedName>& entries) {
    Record record;
    for (const DocumentedName& entry : entries)
        add_key(record, entry.name, read_documented(scope, entry.type));
    if (std::ranges::none_of(record.keys, [](const Record::Key& key) { return key.type.known(); }))
        record.keys.clear();
    return record;
}

std::optional<Record> if_worthwhile(Record record, const Docstring& docstring) {
    static const RE2 identifier(R"([A-Za-z_]\w*)");
    static const RE2 open_ended(R"((?i)\betc\b|and so on|\b(any |and )other keys|\barbitrary\b)");
    const bool documented = std::ranges::all_of(record.keys, [&](const Record::Key& key) {
        return RE2::FullMatch(key.name, identifier) && has_word(docstring.prose, key.name);
    });
    const bool worthwhile = documented && record.keys.size() >= 2 && record.keys.size() <= kMaxKeys &&
                            !RE2::PartialMatch(docstring.prose, open_ended);
    return worthwhile ? std::optional(std::move(record)) : std::nullopt;
}

/// `x is None`, `if x`, `x = {}` or `x or {}`: what an optional dict needs before it is read.
bool only_defaults(const Node& use) {
    return !is_load(use) || use.field == Field::Test || use.parent->is(Ast::UnaryOp, Ast::BoolOp) ||
           use.parent->applies(Op::Is, Op::IsNot);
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

std::optional<Record> built_record(const Subject& subject) {
    Inference inference(*subject.code_scope);
    Record record;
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
        for (std::size_t i = 0; i < keys.size(); ++i)
            add_key(record, keys[i]->value(), inference.of(*values[i]));
        for (const Node* keyword : display->children(Field::Keywords))
            add_key(record, keyword->arg(), inference.of(*keyword->child(Field::Value)));
        sizes.insert(keys.size() + display->children(Field::Keywords).size());
    }
    return sizes == std::set{record.keys.size()} ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace

std::optional<Record> parameter_record(const Subject& subject, const Parameter& given) {
    if (subject.code == nullptr || given.variadic ||
        !is_plain_dict(read_annotation(*subject.scope, *given.annotation)))
        return std::nullopt;
    const Docstring docstring = docstring_for(*subject.code);
    const DocumentedName* entry = docstring.parameter(given.name);
    Record record = entry == nullptr ? Record() : listed(*subject.code_scope, entry->keys);
    const bool is_listed = !record.keys.empty();
    for (const Node* use : mentions(*subject.code->node, given.name)) {
        const Node* key = constant_key(*use);
        if (key == nullptr) {
            const bool any_key = use->parent->is(Ast::Subscript) || use->field == Field::Iter;
            if (any_key || (!is_listed && !only_defaults(*use))) return std::nullopt;
            continue;
        }
        const Node* call = call_on(*use);
        const bool has_fallback = call != nullptr && call->children(Field::Args).size() == 2;
        add_key(record, key->value(),
                has_fallback
                    ? without_none(Inference(*subject.code_scope).of(*call->children(Field::Args).back()))
                    : Type{});
        record.total &= use->parent->is(Ast::Subscript);
    }
    return if_worthwhile(std::move(record), docstring);
}

std::optional<Record> result_record(const Subject& subject) {
    if (subject.code == nullptr ||
        !is_plain_dict(read_annotation(*subject.scope, *subject.function->node->child(Field::Returns))))
        return std::nullopt;
    const Docstring docstring = docstring_for(*subject.code);
    Record documented = listed(*subject.code_scope, docstring.result.keys);
    if (documented.keys.empty() && is_getter(*subject.code)) {
        documented = listed(*subject.code_scope, docstring.keys);
        documented.total = setter_of(subject.code_scope->module(), *subject.code) == nullptr;
    }
    std::optional<Record> built = built_record(subject);
    if (!built) return if_worthwhile(std::move(documented), docstring);
    for (const Record::Key& key : documented.keys) add_key(*built, key.name, key.type);
    return if_worthwhile(std::move(*built), docstring);
}

std::string record_name(std::string_view name) {
    std::string text = "_";
    for (const std::string_view word : absl::StrSplit(last_part(name), '_', absl::SkipEmpty())) {
        absl::StrAppend(&text, absl::AsciiStrToUpper(word.substr(0, 1)), word.substr(1));
    }
    return text;
}

}  // namespace docent::checks::evidence
