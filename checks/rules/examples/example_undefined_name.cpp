// example-undefined-name: a name that nothing binds, or an import of something that the project lacks.
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/examples/causes.hpp"
#include "checks/examples/company.hpp"
#include "checks/examples/names.hpp"
#include "checks/python/semantic/bindings.hpp"
#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

namespace {

/// Whether code may make names in ways that reading it does not show.
bool makes_names(const Module& module) {
    static const RE2 dynamic(R"((?m)\b(?:globals|vars|exec)\(|^def __getattr__|sys\.modules|^\s*global )");
    return semantic::own_bindings(module.root()).contains("*") ||
           RE2::PartialMatch(module.text().str(), dynamic);
}

bool has_conftest_names(const Example& example) {
    return examples::conftests_above(example.facts.change.head->files(), example.block.path)
        .contains("doctest_namespace");
}

/// Whether a block that may run before this one, in the same namespace, binds the name.
bool is_bound_by_sibling(const examples::Block& block, const std::string& name) {
    if (!block.shares_names && !block.conventions->manual) return false;
    return std::ranges::any_of(*block.siblings, [&](const examples::Block& other) {
        return other.number != block.number && examples::seems_to_bind(other.runnable_text(), name);
    });
}

/// Goes by the run where there was one, and else by the source.
bool is_unbound(const Example& example, const std::string& name) {
    const examples::Conventions& conventions = example.conventions();
    const RE2 word("\\b" + RE2::QuoteMeta(name) + "\\b");
    if (name == "_" || name == "reveal_type" || conventions.supplies_names ||
        RE2::PartialMatch(conventions.preamble, word))
        return false;
    if (!example.block.enforced || is_bound_by_sibling(example.block, name)) return false;
    if (example.run.unbound) return example.run.unbound->contains(name);
    if (conventions.runs_scripts) return false;
    const std::set<std::string>& builtins = example.facts.examples.vocabulary.builtins;
    if (builtins.empty() || builtins.contains(name) || name.starts_with("__") || has_conftest_names(example))
        return false;
    if (RE2::PartialMatch(conventions.setup, word) || conventions.setup.contains('*')) return false;
    const Module& module = *example.file.head;
    return !conventions.module_globals ||
           (!makes_names(module) && !semantic::own_bindings(module.root()).contains(name));
}

std::string spelt_out(const Import& import) {
    const std::string_view alias = import.alias->asname();
    const std::string as = alias.empty() ? "" : fmt::format(" as {}", alias);
    return import.name.empty() ? fmt::format("import {}{}", import.module, as)
                               : fmt::format("from {} import {}{}", import.module, import.name, as);
}

/// The import that nearly always stands behind a name.
std::optional<std::string> usual_import(std::string_view name) {
    static const std::map<std::string_view, std::string_view> aliases = {
        {"np", "numpy"}, {"pd", "pandas"}, {"nx", "networkx"}, {"plt", "matplotlib.pyplot"}};
    static const std::map<std::string_view, std::set<std::string_view>> members = {
        {"collections", {"ChainMap", "Counter", "OrderedDict", "defaultdict", "deque", "namedtuple"}},
        {"contextlib", {"contextmanager", "redirect_stdout", "suppress"}},
        {"copy", {"deepcopy"}},
        {"dataclasses", {"asdict", "dataclass"}},
        {"datetime", {"date", "timedelta", "timezone"}},
        {"decimal", {"Decimal"}},
        {"enum", {"Enum"}},
        {"fractions", {"Fraction"}},
        {"functools", {"lru_cache", "partial", "reduce", "wraps"}},
        {"io", {"BytesIO", "StringIO"}},
        {"itertools", {"accumulate", "chain", "combinations", "groupby", "islice", "permutations"}},
        {"math", {"ceil", "floor", "isclose", "pi", "sqrt"}},
        {"operator", {"attrgetter", "itemgetter"}},
        {"pathlib", {"Path", "PurePath", "PurePosixPath"}},
        {"pprint", {"pprint"}},
        {"tempfile", {"NamedTemporaryFile", "TemporaryDirectory"}},
        {"textwrap", {"dedent"}},
        {"types", {"SimpleNamespace"}}};
    if (aliases.contains(name)) return fmt::format("import {} as {}", aliases.at(name), name);
    for (const auto& [module, names] : members) {
        if (names.contains(name)) return fmt::format("from {} import {}", module, name);
    }
    return std::nullopt;
}

/// How the file's other examples, the module itself or common use import a name.
std::optional<std::string> import_of(const Example& example, const Node& use) {
    const std::string name(use.id());
    std::vector<const Module*> sources;
    for (const examples::Block& other : example.facts.catalogue.blocks) {
        if (other.path == example.block.path && other.code) sources.push_back(other.code.get());
    }
    sources.push_back(example.file.head.get());
    for (const Module* source : sources) {
        for (const Import& import : source->imports()) {
            const bool usable = !import.module.starts_with('.') && !ban_on(import, example.conventions());
            if (import.bound == name && usable) return spelt_out(import);
        }
    }
    const std::string& module = example.file.module.dotted;
    if (example.file.head->find(name) != nullptr) return fmt::format("from {} import {}", module, name);
    const bool used_as_module = use.parent->is(Ast::Attribute);
    if (used_as_module && (example.facts.examples.vocabulary.standard_modules.contains(name) ||
                           name == examples::top_package(module))) {
        return "import " + name;
    }
    return usual_import(name);
}

/// Adds a statement above the first that has code, and so below the directives at the top.
std::optional<Splice> add_import(const Example& example, const std::string& statement) {
    const auto first = std::ranges::find_if(example.block.statements, &examples::Statement::has_code);
    return example.insert_statement(first->first, statement);
}

/// The only top-level class of `module` with a static or class method of that name.
const Definition* class_with_method(const Module& module, std::string_view name) {
    std::vector<const Definition*> classes;
    for (const Definition& method : module.definitions()) {
        if (!method.is_function() || method.node->name() != name || !method.parent->is_class()) continue;
        const bool needs_no_instance =
            method.has_decorator("staticmethod") || method.has_decorator("classmethod");
        if (needs_no_instance && !method.parent->name.contains('.')) classes.push_back(method.parent);
    }
    return classes.size() == 1 ? classes.front() : nullptr;
}

/// Puts `prefix` before each use of a name.
std::vector<std::optional<Splice>> qualify(const Example& example, std::string_view name,
                                           const std::string& prefix) {
    std::vector<std::optional<Splice>> splices;
    for (const Node* use : find_all(example.code()->root(), Ast::Name)) {
        if (use->id() != name) continue;
        const Position at = example.block.origin(use->span.begin);
        const bool exact = example.block.text[example.block.line_at(use->span.begin)].verbatim;
        splices.push_back(exact ? std::optional(Splice{{at, at}, prefix}) : std::nullopt);
    }
    return splices;
}

Remark name_remark(const Example& example, const Node& node, std::string subject, Message message) {
    const std::size_t line = example.block.line_at(node.span.begin);
    Remark remark = example.remark(line, line + 1, std::move(message));
    remark.subject = std::move(subject);
    // Outside a campaign, skipped code is often a sketch whose names the reader is meant to supply.
    const bool ran = example.run.steps[example.block.statement_at(line)].ran;
    const bool passed_over = example.run.state != examples::Run::State::Failed &&
                             example.run.state != examples::Run::State::NotChecked &&
                             example.conventions().by_project;
    if (!example.strict() && !ran && (passed_over || example.block.directive("SKIP") != nullptr))
        remark.severity = Severity::Note;
    // A manual is built with one Python, and from 3.14 none evaluates an annotation. An include is not
    // followed.
    static const RE2 kInclude(R"(\.\. +include::|\{include\})");
    if (example.conventions().by_sphinx && node.is(Ast::Name) &&
        (in_annotation(node) || RE2::PartialMatch(example.file.head->text().str(), kInclude)))
        remark.severity = Severity::Note;
    return remark;
}

Remark unbound_remark(const Example& example, const Node& use) {
    const std::string name(use.id());
    Remark remark = name_remark(example, use, name, {"undefined_name.unbound", {{"name", name}}});
    if (const Definition* owner = class_with_method(*example.file.head, name)) {
        auto splices = qualify(example, name, owner->name + ".");
        if (!example.conventions().module_globals &&
            !semantic::all_bindings(example.code()->root()).contains(owner->name)) {
            splices.push_back(add_import(
                example, fmt::format("from {} import {}", example.file.module.dotted, owner->name)));
        }
        remark.message = {"undefined_name.method", {{"name", name}, {"class", owner->name}}};
        remark.proposal = propose(splices);
    } else if (const auto statement = import_of(example, use)) {
        remark.message = {"undefined_name.not_imported", {{"name", name}, {"statement", *statement}}};
        remark.proposal = propose({add_import(example, *statement)});
    }
    return remark;
}

/// Whether a line above, which only lacks its prompt, would bind the name. The prompt is then the fix.
bool is_bound_without_prompt(const examples::Block& block, const Node& use) {
    const RE2 binds(fmt::format(R"(^{0}\s*[=:]|^(?:import|from|def|class) .*\b{0}\b)", use.id()));
    return std::ranges::any_of(block.loose, [&](const examples::LooseCode& loose) {
        return loose.first < block.line_at(use.span.begin) && block.text[loose.first].in_code_block &&
               std::ranges::any_of(
                   block.slice(loose.first, loose.end),
                   [&](const examples::Line& line) { return RE2::PartialMatch(line.text, binds); });
    });
}

void check_names(const Example& example, Remarks& remarks) {
    const std::optional<examples::Stop>& stop = example.run.stop;
    const std::string raised =
        stop && stop->error.frames.empty() ? examples::undefined_name(stop->error) : "";
    for (const Node* use : semantic::free_names(*example.code())) {
        const std::string name(use->id());
        const std::size_t index = example.block.statement_at(use->span.begin);
        const bool shows_the_error =
            example.block.shown_text(example.block.statements[index]).contains("NameError");
        const bool got_through = example.run.steps[index].ran && !example.stopped_at(index);
        const bool by_reading =
            !got_through && !shows_the_error && !makes_names(*example.code()) && is_unbound(example, name);
        if (name == raised || by_reading) {
            remarks.push_back(unbound_remark(example, *use));
            if (is_bound_without_prompt(example.block, *use)) remarks.back().proposal.reset();
        }
    }
}

/// Whether the source of `module` shows that it has no such attribute and no such submodule.
bool surely_lacks(const Example& example, const std::string& module, const std::string& name) {
    const Project& project = *example.facts.change.head;
    const auto path = project.locate(module, example.block.path);
    const ModulePtr source = path ? project.load(*path) : nullptr;
    return source && !source->error() && !makes_names(*source) &&
           !semantic::own_bindings(source->root()).contains(name) &&
           !project.locate(module + "." + name, example.block.path) &&
           !project.files().is_directory((std::filesystem::path(*path).parent_path() / name).string()) &&
           !examples::is_made_by_build(module + "." + name, project);
}

/// For a method that is imported as if it were a function: import its class instead.
void propose_class(const Example& example, const Import& import, Remark& remark) {
    const Project& project = *example.facts.change.head;
    const auto path = project.locate(import.module, example.block.path);
    const ModulePtr source = path ? project.load(*path) : nullptr;
    const Definition* owner = source ? class_with_method(*source, import.name) : nullptr;
    if (owner == nullptr || import.bound != import.name) return;
    auto splices = qualify(example, import.name, owner->name + ".");
    const Span alias{example.block.origin(import.alias->span.begin),
                     example.block.origin(import.alias->span.end)};
    splices.emplace_back(Splice{alias, owner->name});
    remark.message = {"undefined_name.method", {{"name", import.name}, {"class", owner->name}}};
    remark.proposal = propose(splices);
}

void check_imports(const Example& example, Remarks& remarks) {
    for (const Import& import : example.code()->imports()) {
        const std::size_t index = example.block.statement_at(import.statement->span.begin);
        if (!import.statement->parent->is(Ast::Module) || import.bound == "*") continue;
        if (example.run.steps[index].ran && !example.stopped_at(index)) continue;
        // Each step of the path is an attribute or a submodule of the one before.
        const std::string full = import.name.empty() ? import.module : import.module + "." + import.name;
        for (std::size_t dot = full.find('.'); dot != std::string::npos && dot > 0;
             dot = full.find('.', dot + 1)) {
            const std::string parent = full.substr(0, dot);
            const std::string name = examples::top_package(full.substr(dot + 1));
            const bool raised =
                example.stopped_at(index) && example.run.stop->error.frames.empty() &&
                example.run.stop->error.text.contains(fmt::format("name '{}' from '{}'", name, parent)) &&
                example.facts.change.head->locate(parent, example.block.path);
            if (!raised && !surely_lacks(example, parent, name)) continue;
            Remark remark = name_remark(example, *import.alias, full,
                                        {"undefined_name.import", {{"module", parent}, {"name", name}}});
            if (parent == import.module) propose_class(example, import, remark);
            remarks.push_back(std::move(remark));
            break;
        }
    }
}

void check_example_undefined_name(const Example& example, Remarks& remarks) {
    if (example.code() == nullptr || (example.run.stop && example.run.stop->preexisting)) return;
    check_imports(example, remarks);
    check_names(example, remarks);
}

}  // namespace

Rule example_undefined_name() {
    return {.name = "example-undefined-name",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = on_all_edited<check_example_undefined_name>,
            .outranks = {"example-raises", "example-fails-mypy", "missing-directive"}};
}

}  // namespace docent::checks::rules
