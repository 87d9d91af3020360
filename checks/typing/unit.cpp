#include "checks/typing/unit.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/python/semantic/bindings.hpp"

namespace docent::checks::typing {

namespace {

constexpr std::string_view kExamplePrefix = "_docent_example_";

void append(Unit& unit, std::string_view line, int origin) {
    unit.text->append(line).push_back('\n');
    unit.lines.push_back(origin);
}

Unit script(std::string_view label, std::string root) {
    const std::string module = fmt::format("{}{}", kExamplePrefix, label);
    return {.path = module + ".py", .name = {std::move(root), module}, .text = "", .example = true};
}

/// The first and last line of each docstring that has its lines to itself.
std::map<int, int> docstring_lines(const Module& module) {
    std::map<int, int> found;
    for (const Definition& definition : module.definitions()) {
        if (definition.docstring == nullptr) continue;
        const LineRange lines = definition.docstring->parent->span.lines();
        const auto written = absl::StripAsciiWhitespace(module.text().slice(whole_lines(lines)));
        if (written == module.source(*definition.docstring)) found.emplace(lines.first, lines.last);
    }
    return found;
}

/// A star import would leave out private names and those not in `__all__`, which an example does see.
void import_globals(Unit& unit, const Module& code, const Module& owner, std::string_view module) {
    const auto available = semantic::own_bindings(owner.root());
    auto known = semantic::own_bindings(code.root());
    for (const Node* name : find_all(code.root(), Ast::Name)) {
        if (available.contains(name->id()) && known.try_emplace(name->id()).second) {
            append(unit, fmt::format("from {} import {}", module, name->id()), 0);
        }
    }
}

bool is_module_name(std::string_view text) {
    static const RE2 kDotted(R"([\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*)");
    static const RE2 kKeyword(R"((^|\.)(and|as|async|class|def|for|from|global|if|import|in|is|lambda|not|or)"
                              R"(|pass|raise|return|try|while|with|yield)(\.|$))");
    return RE2::FullMatch(text, kDotted) && !RE2::PartialMatch(text, kKeyword);
}

}  // namespace

tools::Checked restore(const Unit& unit, tools::Checked checked) {
    using tools::Diagnostic;
    if (!unit.text) return checked;
    const std::vector<int>& lines = unit.lines;
    static const RE2 kOwnName(fmt::format(R"({}\w+\.)", kExamplePrefix));
    const auto origin = [&](int line) {
        return lines.empty() ? 0 : lines[std::clamp<std::size_t>(std::max(line, 1), 1, lines.size()) - 1];
    };
    for (Diagnostic& error : checked.errors) {
        error.span.begin.line = origin(error.span.begin.line);
        error.span.end.line = origin(error.span.end.line);
        RE2::GlobalReplace(&error.message, kOwnName, "");
    }
    std::erase_if(checked.errors, [](const Diagnostic& error) { return error.span.begin.line == 0; });
    return checked;
}

Unit file_unit(const Project& project, const std::string& path) {
    return {.path = path,
            .name = project.module_name(path),
            .behind_stub = path.ends_with(".py") && project.files().is_file(path + "i")};
}

Unit module_unit(const Project& project, const std::string& path, const Module& module) {
    Unit unit = file_unit(project, path);
    unit.text.emplace();
    const Text& text = module.text();
    const auto docstrings = docstring_lines(module);
    for (int line = 1; line <= text.line_count(); ++line) {
        if (const auto docstring = docstrings.find(line); docstring != docstrings.end()) {
            append(unit, fmt::format("{}\"\"", text.indent(line)), line);
            line = docstring->second;
        } else {
            append(unit, text.line(line), line);
        }
    }
    return unit;
}

Unit example_unit(const examples::Catalogue& catalogue, std::size_t index, const Module& owner,
                  const ModuleName& name, bool with_setup) {
    static const RE2 kExemptsTheRest(R"(\s*#\s*type:\s*ignore\b.*)");
    static const RE2 kDirective(R"(#\s*x?doctest:\s*[+-][^#]*(#\s*type:))");
    const Module& code = *catalogue.blocks[index].code;
    Unit unit = script(std::to_string(index), name.root);
    if (catalogue.module_globals && is_module_name(name.dotted))
        import_globals(unit, code, owner, name.dotted);
    if (with_setup) {
        for (const std::string_view line : absl::StrSplit(catalogue.setup, '\n')) append(unit, line, 0);
    }
    // Also keeps an ignore comment at the start of the example from being taken for the whole module's.
    append(unit, "pass", 0);
    for (const Node* statement : code.root().nodes) {
        const int first = unit.lines.back() + 1;
        for (int number = first; number <= statement->span.end.line; ++number) {
            std::string line(code.text().line(number));
            if (number < statement->span.begin.line && RE2::FullMatch(line, kExemptsTheRest)) return unit;
            // mypy reads an ignore only at the start of a comment.
            RE2::Replace(&line, kDirective, R"(\1)");
            append(unit, line, number);
        }
    }
    return unit;
}

Unit importing_unit(const std::set<std::string>& modules) {
    Unit unit = script("imports", "");
    for (const std::string& module : modules) {
        if (is_module_name(module)) append(unit, "import " + module, 0);
    }
    return unit;
}

std::string absolute_module(const ChangedFile& file, const Import& import) {
    const std::size_t dots = std::min(import.module.find_first_not_of('.'), import.module.size());
    if (dots == 0) return import.module;
    std::vector<std::string> parts = absl::StrSplit(file.module.dotted, '.');
    const bool is_package = std::filesystem::path(file.path).stem() == "__init__";
    parts.resize(parts.size() - std::min(parts.size(), is_package ? dots - 1 : dots));
    if (dots < import.module.size()) parts.push_back(import.module.substr(dots));
    return fmt::format("{}", fmt::join(parts, "."));
}

}  // namespace docent::checks::typing
