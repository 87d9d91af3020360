#include "checks/fixes/import_layout.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/ascii.h>
#include <fmt/ranges.h>

namespace docent::checks::fixes {

namespace {

constexpr std::size_t kLineLength = 88;

enum class Section { Future, Standard, Other, Relative };

/// A module missing from this list only lands in a later paragraph of imports.
Section section_of(std::string_view module) {
    static const std::set<std::string_view> kStandard{
        "abc",         "argparse",   "ast",        "asyncio",   "base64",  "bisect",      "builtins",
        "collections", "contextlib", "copy",       "csv",       "ctypes",  "dataclasses", "datetime",
        "decimal",     "enum",       "fractions",  "functools", "hashlib", "heapq",       "importlib",
        "inspect",     "io",         "itertools",  "json",      "logging", "math",        "multiprocessing",
        "numbers",     "operator",   "os",         "pathlib",   "pickle",  "queue",       "random",
        "re",          "shutil",     "statistics", "string",    "struct",  "subprocess",  "sys",
        "tempfile",    "textwrap",   "threading",  "time",      "types",   "typing",      "uuid",
        "warnings",    "weakref"};
    if (module == "__future__") return Section::Future;
    if (module.starts_with('.')) return Section::Relative;
    return kStandard.contains(module.substr(0, module.find('.'))) ? Section::Standard : Section::Other;
}

/// Within a section, plain imports come before `from` ones.
using Order = std::tuple<Section, bool, std::string>;

Order order_of(const Module& module, const Node& statement) {
    const Import& import = *std::ranges::find(module.imports(), &statement, &Import::statement);
    return {section_of(import.module), statement.is(Ast::ImportFrom), import.module};
}

std::vector<const Node*> opening_imports(const Node& block) {
    std::vector<const Node*> imports;
    for (const Node* statement : block.children(Field::Body)) {
        if (is_docstring(*statement)) continue;
        if (!statement->is(Ast::Import) && !statement->is(Ast::ImportFrom)) break;
        imports.push_back(statement);
    }
    return imports;
}

Splice insertion(int line, std::string text) {
    return {{{line, 0}, {line, 0}}, std::move(text)};
}

bool is_blank(const Module& module, int line) {
    return absl::StripAsciiWhitespace(module.text().line(line)).empty();
}

}  // namespace

std::string from_import(std::string_view module, const std::vector<std::string>& names,
                        std::string_view indent, bool exploded) {
    std::string text = fmt::format("from {} import {}", module, fmt::join(names, ", "));
    if (!exploded && indent.size() + text.size() <= kLineLength) return text;
    text = fmt::format("from {} import (\n", module);
    for (const std::string& name : names) text += fmt::format("{}    {},\n", indent, name);
    return text.append(indent).append(")");
}

void insert_sorted(std::vector<std::string>& names, const std::string& name) {
    const auto order = [](const std::string& each) {
        const bool constant = each.size() > 1 && absl::AsciiStrToUpper(each) == each;
        return std::tuple(!constant, !absl::ascii_isupper(each.front()), absl::AsciiStrToLower(each));
    };
    names.insert(std::ranges::find_if(names, [&](const auto& each) { return order(name) < order(each); }),
                 name);
}

int line_after_imports(const Module& module) {
    if (const auto imports = opening_imports(module.root()); !imports.empty())
        return imports.back()->span.end.line + 1;
    if (const Node* docstring = module.definitions().front().docstring) return docstring->span.end.line + 1;
    int line = 1;
    while (module.text().line(line).starts_with('#')) ++line;
    return line;
}

int line_for_guard(const Module& module) {
    const auto flag = std::ranges::find(module.imports(), "TYPE_CHECKING", &Import::bound);
    const bool at_top = flag != module.imports().end() && flag->statement->parent == &module.root();
    return std::max(line_after_imports(module), at_top ? flag->statement->span.end.line + 1 : 0);
}

Splice insert_import(const Module& module, const Node& block, std::string_view from,
                     std::string_view statement) {
    const bool at_top = block.is(Ast::Module);
    const std::string_view indent =
        at_top ? "" : module.text().indent(block.child(Field::Body)->span.begin.line);
    const std::string line = fmt::format("{}{}\n", indent, statement);
    const auto imports = opening_imports(block);
    if (imports.empty()) {
        const int at = at_top ? line_after_imports(module) : block.child(Field::Test)->span.end.line + 1;
        return insertion(at, (at_top && at > 1 ? "\n" : "") + line + (is_blank(module, at) ? "" : "\n"));
    }
    const Order order{section_of(from), statement.starts_with("from "), from};
    const auto same_section = [&](const Node* other) {
        return get<0>(order_of(module, *other)) == get<0>(order);
    };
    const auto next =
        std::ranges::find_if(imports, [&](const Node* other) { return order < order_of(module, *other); });
    if (next != imports.begin() && same_section(next[-1]))
        return insertion(next[-1]->span.end.line + 1, line);
    if (next == imports.end()) return insertion(imports.back()->span.end.line + 1, "\n" + line);
    return insertion((*next)->span.begin.line, same_section(*next) ? line : line + "\n");
}

Splice delete_statement(const Module& module, const Node& statement) {
    LineRange lines = statement.span.lines();
    if (lines.first > 1 && is_blank(module, lines.first - 1) && is_blank(module, lines.last + 1))
        --lines.first;
    return {whole_lines(lines), ""};
}

}  // namespace docent::checks::fixes
