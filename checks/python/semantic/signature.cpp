#include "checks/python/semantic/signature.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::semantic {
namespace {

bool has_receiver(const Definition& function) {
    return function.parent->is_class() && !function.has_decorator("staticmethod");
}

std::vector<const Node*> positional(const Node& arguments) {
    std::vector<const Node*> all = arguments.children(Field::Posonlyargs);
    all.append_range(arguments.children(Field::Args));
    return all;
}

const Definition* sibling(const Module& module, const Definition& function,
                          bool (*wanted)(const Definition&)) {
    for (const Node* statement : function.node->parent->nodes) {
        if (!statement->is_function() || statement->name() != function.node->name()) continue;
        if (const Definition& other = definition_of(module, *statement); wanted(other)) return &other;
    }
    return nullptr;
}

}  // namespace

std::vector<Parameter> parameters(const Definition& function) {
    const Node& arguments = *function.node->child(Field::Args);
    std::vector<Parameter> all;
    const auto add = [&](const Node* node, const Node* fallback, int position, bool variadic) {
        if (node == nullptr) return;
        if (fallback != nullptr && fallback->is(Ast::Absent)) fallback = nullptr;
        all.push_back({node->arg(), node, node->child(Field::Annotation), fallback, position, variadic});
    };
    const auto leading = positional(arguments);
    auto defaults = arguments.children(Field::Defaults);
    defaults.insert(defaults.begin(), leading.size() - defaults.size(), nullptr);
    for (std::size_t i = has_receiver(function) ? 1 : 0; i < leading.size(); ++i) {
        add(leading[i], defaults[i], static_cast<int>(all.size()), false);
    }
    add(arguments.child(Field::Vararg), nullptr, -1, true);
    const auto keywords = arguments.children(Field::Kwonlyargs);
    const auto keyword_defaults = arguments.children(Field::KwDefaults);
    for (std::size_t i = 0; i < keywords.size(); ++i) add(keywords[i], keyword_defaults[i], -1, false);
    add(arguments.child(Field::Kwarg), nullptr, -1, true);
    return all;
}

std::optional<Parameter> parameter(const Definition& function, std::string_view name) {
    if (!function.is_function()) return std::nullopt;
    const auto all = parameters(function);
    const auto found = std::ranges::find(all, name, &Parameter::name);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

const Node* argument_for(const Node& call, const Parameter& parameter) {
    for (const Node* keyword : call.children(Field::Keywords)) {
        if (keyword->arg() == parameter.name) return keyword->child(Field::Value);
    }
    int position = 0;
    for (const Node* argument : call.children(Field::Args)) {
        if (argument->is(Ast::Starred)) break;
        if (position++ == parameter.position) return argument;
    }
    return nullptr;
}

std::string_view self_name(const Definition& function) {
    if (!function.is_function() || !has_receiver(function) || function.has_decorator("classmethod") ||
        one_of(function.node->name(), {"__new__", "__init_subclass__", "__class_getitem__"})) {
        return {};
    }
    const auto leading = positional(*function.node->child(Field::Args));
    return leading.empty() ? std::string_view() : leading.front()->arg();
}

Header header(const Module& module, const Definition& definition) {
    Header found{.span = definition.node->span};
    for (const auto& [kind, at] : module.tokens(found.span.begin)) {
        if (kind == Token::Kind::ClosingParenthesis && !found.closing)
            found.closing = {at.line, at.column + 1};
        if (kind == Token::Kind::Colon) return {{found.span.begin, at}, found.closing};
    }
    return found;
}

Span equals_sign(const Module& module, const Parameter& given) {
    const Text& text = module.text();
    const std::size_t sign = text.str().find('=', text.offset(given.node->span.end));
    return {given.node->span.end, text.position(text.str().find_first_not_of(' ', sign + 1))};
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
        const Node* value = statement->child(Field::Value);
        return statement->is(Ast::Pass) || (statement->is(Ast::Expr) && value->is(Ast::Constant)) ||
               (statement->is(Ast::Return) && (value == nullptr || value->is_none()));
    };
    const auto body = function.node->children(Field::Body);
    const auto first = std::ranges::find_if_not(body, does_nothing);
    return function.has_decorator("abstractmethod") || first == body.end() || (*first)->is(Ast::Raise);
}

bool is_wrapped(const Definition& function) {
    return std::ranges::any_of(function.node->children(Field::DecoratorList), [](const Node* decorator) {
        const std::string name =
            dotted_name(decorator->is(Ast::Call) ? decorator->child(Field::Func) : decorator);
        return !one_of(last_part(name),
                       {"property", "cached_property", "setter", "deleter", "staticmethod", "classmethod",
                        "abstractmethod", "override", "final", "cache", "lru_cache", "wraps", "deprecated"});
    });
}

bool is_public(const Module& module, const Definition& definition) {
    if (definition.parent == nullptr) return true;
    const std::string_view name = definition.node->name();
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
        for (const Node* constant : find_all(*statement, Ast::Constant)) names.push_back(constant->value());
    }
    return names;
}

std::vector<Parameter> bare_parameters(const Definition& function) {
    std::vector<Parameter> bare = parameters(function);
    std::erase_if(bare, [](const Parameter& given) { return given.annotation != nullptr; });
    return bare;
}

bool lacks_annotations(const Module& module, const Definition& function) {
    if (!function.is_function()) return false;
    const Node& node = *function.node;
    if (bare_parameters(function).empty() && node.child(Field::Returns) != nullptr) return false;
    return !module.text().slice({node.span.begin, node.child(Field::Body)->span.begin}).contains("# type: (");
}

bool is_unannotated_api(const Module& module, const Definition& function) {
    return lacks_annotations(module, function) && is_public(module, function) &&
           (!is_overloaded(module, function) || function.has_decorator("overload"));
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

}  // namespace docent::checks::semantic
