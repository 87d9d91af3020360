#include "checks/python/types/signature.hpp"

#include <algorithm>

#include "checks/python/types/uses.hpp"
#include "checks/python/types/words.hpp"

namespace docent::checks::evidence {
namespace {

bool has_receiver(const Definition& function) {
    return function.parent->is_class() && !function.has_decorator("staticmethod");
}

std::vector<const Node*> positional(const Node& arguments) {
    std::vector<const Node*> all = arguments.children("posonlyargs");
    all.append_range(arguments.children("args"));
    return all;
}

/// The offset of the last character of the string or comment that starts at `at`.
std::size_t skip_text(std::string_view text, std::size_t at) {
    if (text[at] == '#') return std::min(text.find('\n', at), text.size());
    const char quote = text[at];
    for (++at; at < text.size() && text[at] != quote; ++at) {
        if (text[at] == '\\') ++at;
    }
    return at;
}

const Definition* sibling(const Module& module, const Definition& function,
                          bool (*wanted)(const Definition&)) {
    for (const Node* statement : function.node->parent->nodes) {
        if (!statement->is_function() || statement->text("name") != function.node->text("name")) continue;
        if (const Definition& other = definition_of(module, *statement); wanted(other)) return &other;
    }
    return nullptr;
}

}  // namespace

std::vector<Parameter> parameters(const Definition& function) {
    const Node& arguments = *function.node->child("args");
    std::vector<Parameter> all;
    const auto add = [&](const Node* node, const Node* fallback, int position, bool variadic) {
        if (node == nullptr) return;
        if (fallback != nullptr && fallback->is("Absent")) fallback = nullptr;
        all.push_back({node->text("arg"), node, node->child("annotation"), fallback, position, variadic});
    };
    const auto leading = positional(arguments);
    auto defaults = arguments.children("defaults");
    defaults.insert(defaults.begin(), leading.size() - defaults.size(), nullptr);
    for (std::size_t i = has_receiver(function) ? 1 : 0; i < leading.size(); ++i) {
        add(leading[i], defaults[i], static_cast<int>(all.size()), false);
    }
    add(arguments.child("vararg"), nullptr, -1, true);
    const auto keywords = arguments.children("kwonlyargs");
    const auto keyword_defaults = arguments.children("kw_defaults");
    for (std::size_t i = 0; i < keywords.size(); ++i) add(keywords[i], keyword_defaults[i], -1, false);
    add(arguments.child("kwarg"), nullptr, -1, true);
    return all;
}

std::optional<Parameter> parameter(const Definition& function, std::string_view name) {
    if (!function.is_function()) return std::nullopt;
    const auto all = parameters(function);
    const auto found = std::ranges::find(all, name, &Parameter::name);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

const Node* argument_for(const Node& call, const Parameter& parameter) {
    for (const Node* keyword : call.children("keywords")) {
        if (keyword->text("arg") == parameter.name) return keyword->child("value");
    }
    int position = 0;
    for (const Node* argument : call.children("args")) {
        if (argument->is("Starred")) break;
        if (position++ == parameter.position) return argument;
    }
    return nullptr;
}

std::string_view self_name(const Definition& function) {
    if (!function.is_function() || !has_receiver(function) || function.has_decorator("classmethod") ||
        one_of(function.node->text("name"), {"__new__", "__init_subclass__", "__class_getitem__"})) {
        return {};
    }
    const auto leading = positional(*function.node->child("args"));
    return leading.empty() ? std::string_view() : leading.front()->text("arg");
}

Header header(const Module& module, const Definition& definition) {
    const Text& text = module.text();
    const std::string_view source = text.str();
    Header found{.span = definition.node->span};
    int depth = 0;
    for (std::size_t at = text.offset(found.span.begin); at < source.size(); ++at) {
        const char c = source[at];
        if (c == '#' || c == '"' || c == '\'') at = skip_text(source, at);
        if (c == '(' || c == '[' || c == '{') ++depth;
        if (c == ')' || c == ']' || c == '}') --depth;
        if (depth == 0 && c == ')' && !found.closing) found.closing = text.position(at + 1);
        if (depth == 0 && c == ':') {
            found.span.end = text.position(at);
            break;
        }
    }
    return found;
}

bool is_getter(const Definition& function) {
    return function.has_decorator("property") || function.has_decorator("cached_property");
}

bool is_setter(const Definition& function) {
    return function.has_decorator("setter");
}

const Definition* getter_of(const Module& module, const Definition& setter) {
    return is_setter(setter) ? sibling(module, setter, is_getter) : nullptr;
}

const Definition* setter_of(const Module& module, const Definition& getter) {
    return is_getter(getter) ? sibling(module, getter, is_setter) : nullptr;
}

bool is_overloaded(const Module& module, const Definition& function) {
    return sibling(module, function,
                   [](const Definition& other) { return other.has_decorator("overload"); }) != nullptr;
}

bool is_placeholder(const Definition& function) {
    const auto does_nothing = [](const Node* statement) {
        const Node* value = statement->child("value");
        return statement->is("Pass") || (statement->is("Expr") && value->is("Constant")) ||
               (statement->is("Return") && (value == nullptr || value->is_none()));
    };
    const auto body = function.node->children("body");
    const auto first = std::ranges::find_if_not(body, does_nothing);
    return function.has_decorator("abstractmethod") || first == body.end() || (*first)->is("Raise");
}

bool is_wrapped(const Definition& function) {
    return std::ranges::any_of(function.node->children("decorator_list"), [](const Node* decorator) {
        const std::string name = dotted_name(decorator->is("Call") ? decorator->child("func") : decorator);
        return !one_of(last_part(name),
                       {"property", "cached_property", "setter", "deleter", "staticmethod", "classmethod",
                        "abstractmethod", "override", "final", "cache", "lru_cache", "wraps", "deprecated"});
    });
}

bool is_public(const Module& module, const Definition& definition) {
    if (definition.parent == nullptr) return true;
    const std::string_view name = definition.node->text("name");
    if (definition.inner || (name.starts_with('_') && name != "__init__")) return false;
    if (definition.parent->parent != nullptr) return is_public(module, *definition.parent);
    // An empty `__all__` says that the package exports the names from elsewhere.
    const auto exported = exports(module);
    return exported.empty() || std::ranges::contains(exported, name);
}

std::vector<std::string_view> exports(const Module& module) {
    std::vector<std::string_view> names;
    for (const Node* statement : module.root().nodes) {
        if (!module.source(*statement).starts_with("__all__")) continue;
        for (const Node* constant : find_all(*statement, "Constant"))
            names.push_back(constant->text("value"));
    }
    return names;
}

std::vector<const Definition*> methods(const Module& module, const Node& class_def) {
    std::vector<const Definition*> found;
    for (const Node* node : own_nodes(class_def)) {
        if (node->is_function()) found.push_back(&definition_of(module, *node));
    }
    return found;
}

const Definition& definition_of(const Module& module, const Node& statement) {
    // Definitions are in source order, after the module's own.
    const auto& all = module.definitions();
    return *std::ranges::lower_bound(
        all.begin() + 1, all.end(), statement.span.begin, {},
        [](const Definition& definition) { return definition.node->span.begin; });
}

}  // namespace docent::checks::evidence
