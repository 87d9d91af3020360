#include "checks/python/syntax/module.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace docent::checks {

namespace {

const Node* docstring_of(const Node& owner) {
    const Node* first = owner.child("body");
    return first != nullptr && is_docstring(*first) ? first->child("value") : nullptr;
}

Import import_of(const Node& alias) {
    const Node& statement = *alias.parent;
    const std::string name(alias.text("name"));
    Import import{.bound = std::string(alias.text("asname")), .statement = &statement, .alias = &alias};
    if (statement.is("Import")) {
        import.module = name;
        if (import.bound.empty()) import.bound = name.substr(0, name.find('.'));
        return import;
    }
    std::size_t level = 0;
    if (absl::SimpleAtoi(statement.text("level"), &level)) import.module.assign(std::min(level, 99UZ), '.');
    import.module += statement.text("module");
    import.name = name;
    if (import.bound.empty()) import.bound = name;
    return import;
}

}  // namespace

bool Definition::has_decorator(std::string_view last_part) const {
    return std::ranges::any_of(node->children("decorator_list"), [&](const Node* decorator) {
        const Node* named = decorator->is("Call") ? decorator->child("func") : decorator;
        return named->text(named->is("Name") ? "id" : "attr") == last_part;
    });
}

Module::Module(Text text, std::deque<Node> nodes, std::optional<SyntaxError> error)
    : text_(std::move(text)), nodes_(std::move(nodes)), error_(std::move(error)) {
    const Definition& module = definitions_.emplace_back(Definition{
        .node = &root(), .docstring = docstring_of(root()), .lines = {1, std::max(text_.line_count(), 1)}});
    by_key_[""] = &module;
    index(root(), module);
}

void Module::index(const Node& node, const Definition& owner) {
    for (const Node* child : node.nodes) {
        if (child->is("alias")) imports_.push_back(import_of(*child));
        if (!child->is_function() && !child->is("ClassDef")) {
            index(*child, owner);
            continue;
        }
        const Node* decorator = child->child("decorator_list");
        Definition& made = definitions_.emplace_back(Definition{
            .name = fmt::format("{}{}{}", owner.name, owner.name.empty() ? "" : ".", child->text("name")),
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
    return import->alias->text("asname").empty() ? std::string(dotted) : import->module + std::string(rest);
}

std::vector<Comment> Module::comments() const {
    const std::string_view all = text_.str();
    std::vector<Comment> found;
    std::size_t at = 0;
    // Strings written side by side are one node, and may have comments between them: so scan the text.
    while ((at = all.find_first_of("#'\"", at)) != std::string_view::npos) {
        if (all[at] == '#') {
            const std::size_t end = all.find('\n', at);
            found.push_back({text_.position(at), all.substr(at, end - at)});
            at = end;
            continue;
        }
        const bool triple = all.substr(at, 3) == std::string(3, all[at]);
        const std::string_view quote = all.substr(at, triple ? 3 : 1);
        at += quote.size();
        while (at < all.size() && !all.substr(at).starts_with(quote) && (triple || all[at] != '\n')) {
            at += all[at] == '\\' ? 2 : 1;
        }
        at += quote.size();
    }
    return found;
}

}  // namespace docent::checks
