#include "checks/python/syntax/module.hpp"

#include <algorithm>
#include <climits>

#include <fmt/format.h>

namespace docent::checks {

namespace {

const Node* docstring_of(const Node& owner) {
    const Node* first = owner.child(Field::Body);
    return first != nullptr && is_docstring(*first) ? first->child(Field::Value) : nullptr;
}

Import import_of(const Node& alias) {
    const Node& statement = *alias.parent;
    const std::string name(alias.name());
    Import import{.bound = std::string(alias.asname()), .statement = &statement, .alias = &alias};
    if (statement.is(Ast::Import)) {
        import.module = name;
        if (import.bound.empty()) import.bound = name.substr(0, name.find('.'));
        return import;
    }
    std::size_t level = 0;
    if (absl::SimpleAtoi(statement.text(Leaf::Level), &level))
        import.module.assign(std::min(level, 99UZ), '.');
    import.module += statement.module();
    import.name = name;
    if (import.bound.empty()) import.bound = name;
    return import;
}

}  // namespace

bool Definition::has_decorator(std::string_view last_part) const {
    return std::ranges::any_of(node->children(Field::DecoratorList), [&](const Node* decorator) {
        const Node* named = decorator->is(Ast::Call) ? decorator->child(Field::Func) : decorator;
        return named->last_name() == last_part;
    });
}

Module::Module(Text text, std::deque<Node> nodes, std::vector<Token> tokens, std::optional<SyntaxError> error)
    : text_(std::move(text)), nodes_(std::move(nodes)), tokens_(std::move(tokens)), error_(std::move(error)) {
    const Definition& module = definitions_.emplace_back(Definition{
        .node = &root(), .docstring = docstring_of(root()), .lines = {1, std::max(text_.line_count(), 1)}});
    by_key_[""] = &module;
    index(root(), module);
}

void Module::index(const Node& node, const Definition& owner) {
    for (const Node* child : node.nodes) {
        if (child->is(Ast::Alias)) imports_.push_back(import_of(*child));
        if (!child->is_function() && !child->is(Ast::ClassDef)) {
            index(*child, owner);
            continue;
        }
        const Node* decorator = child->child(Field::DecoratorList);
        Definition& made = definitions_.emplace_back(Definition{
            .name = fmt::format("{}{}{}", owner.name, owner.name.empty() ? "" : ".", child->name()),
            .node = child,
            .parent = &owner,
            .docstring = docstring_of(*child),
            .lines = {(decorator != nullptr ? decorator : child)->span.begin.line, child->span.end.line},
            .inner = owner.inner || owner.is_function()});
        made.key = made.name;
        for (const char* role : {"setter", "deleter", "overload"}) {
            if (made.has_decorator(role)) made.key = fmt::format("{}#{}", made.name, role);
        }
        const std::string stem = made.key;
        for (int count = 2; !by_key_.try_emplace(made.key, &made).second; ++count) {
            made.key = fmt::format("{}#{}", stem, count);
        }
        index(*child, made);
    }
}

const Definition* Module::find(std::string_view key) const {
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? nullptr : found->second;
}

const Definition& Module::definition_at(int line) const {
    const auto after = std::ranges::upper_bound(definitions_.begin() + 1, definitions_.end(), line, {},
                                                [](const Definition& each) { return each.lines.first; });
    const Definition* found = &*(after - 1);
    while (found->parent != nullptr && !found->lines.contains(line)) found = found->parent;
    return *found;
}

std::string Module::resolve(std::string_view dotted) const {
    const std::string_view head = dotted.substr(0, dotted.find('.'));
    const std::string_view rest = dotted.substr(head.size());
    const auto import = std::ranges::find(imports_, head, &Import::bound);
    if (import == imports_.end()) return std::string(dotted);
    if (!import->name.empty()) {
        const char* dot = import->module.ends_with('.') ? "" : ".";
        return fmt::format("{}{}{}{}", import->module, dot, import->name, rest);
    }
    return import->alias->asname().empty() ? std::string(dotted) : import->module + std::string(rest);
}

std::span<const Token> Module::tokens(Position from) const {
    return {std::ranges::lower_bound(tokens_, from, {}, &Token::at), tokens_.end()};
}

std::vector<Comment> Module::comments(LineRange lines) const {
    std::vector<Comment> found;
    for (const auto& [kind, at] : tokens({lines.first, 0})) {
        if (at.line > lines.last) break;
        if (kind == Token::Kind::Comment) found.push_back({at, text_.slice({at, {at.line, INT_MAX}})});
    }
    return found;
}

}  // namespace docent::checks
