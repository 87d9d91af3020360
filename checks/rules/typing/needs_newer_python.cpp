// needs-newer-python: the oldest Python that the project supports cannot import the module, or run a type.
#include <algorithm>
#include <map>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "checks/fixes/import_layout.hpp"
#include "checks/project/file_roles.hpp"
#include "checks/python/semantic/evaluation.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/rules/typing/guard.hpp"
#include "checks/rules/typing/newer_forms.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"
#include "checks/typing/unit.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;

/// Writes a type with `Optional`, `Union` and `List`, as far as that Python needs them.
class OlderSpelling {
public:
    OlderSpelling(const Module& module, int oldest) : module_(module), oldest_(oldest) {}

    /// Nothing where a class is wanted, as by `isinstance`, or where the node needs no other spelling.
    [[nodiscard]] std::optional<Proposal> of(const Node& part) && {
        const Node* type = &part;
        while (type->parent->is(Ast::Subscript, Ast::BinOp, Ast::Tuple, Ast::List)) type = type->parent;
        if (type->parent->is(Ast::Call) && semantic::callee(*type->parent) != "cast") return std::nullopt;
        std::string text = write(*type);
        if (imports_.empty()) return std::nullopt;
        return Proposal{{{type->span, std::move(text)}}, std::move(imports_)};
    }

private:
    std::string from_typing(std::string name) {
        imports_.push_back({"typing", name});
        return name;
    }

    std::string write_union(const Node& node) {
        std::vector<std::string> members;
        const Node* rest = &node;
        for (; rest->is(Ast::BinOp); rest = rest->child(Field::Left))
            members.insert(members.begin(), write(*rest->child(Field::Right)));
        members.insert(members.begin(), write(*rest));
        const bool optional = members.size() == 2 && std::erase(members, "None") == 1;
        return fmt::format("{}[{}]", from_typing(optional ? "Optional" : "Union"),
                           absl::StrJoin(members, ", "));
    }

    std::string write(const Node& node) {
        if (node.is(Ast::BinOp) && node.op == Op::BitOr) return write_union(node);
        if (node.is(Ast::Name) && node.field == Field::Value && node.parent->is(Ast::Subscript) &&
            oldest_ < semantic::kMinorWithGenerics && absl::ascii_islower(node.id().front()) &&
            standard_name(module_, node) == module_.resolve(node.id())) {
            std::string name(node.id() == "frozenset" ? "FrozenSet" : node.id());
            name.front() = absl::ascii_toupper(name.front());
            return from_typing(name);
        }
        if (!node.is(Ast::Subscript, Ast::Tuple, Ast::List)) return std::string(module_.source(node));
        std::string text;
        Position at = node.span.begin;
        for (const Node* child : node.nodes) {
            text.append(module_.text().slice({at, child->span.begin})).append(write(*child));
            at = child->span.end;
        }
        return text.append(module_.text().slice({at, node.span.end}));
    }

    const Module& module_;
    int oldest_;
    std::vector<NeededImport> imports_;
};

std::optional<Proposal> from_backport(const rules::Facts& facts, const ChangedFile& file,
                                      const std::vector<const Import*>& imports) {
    const Import& first = *imports.front();
    if (first.module != "typing") return std::nullopt;
    if (!oldest_python(facts.change, file.path)->has_backport)
        return import_for_types_only(facts, file, imports, "typing_extensions");
    if (!stands_alone(*file.head, *first.statement)) return std::nullopt;
    const auto [moved, kept] = part_aliases(*file.head, imports);
    const std::string statement = fixes::from_import("typing_extensions", moved, "", false);
    return Proposal{.splices = {{first.statement->span,
                                 kept.empty() ? statement : import_of(first, kept) + "\n\n" + statement}}};
}

/// What follows the type in `Annotated[...]` is a value, such as flags that are joined with `|`.
bool is_metadata(const Node& node) {
    for (const Node* each = &node; each->parent != nullptr; each = each->parent) {
        const Node& list = *each->parent;
        if (list.is(Ast::Tuple) && list.nodes.front() != each && list.parent->is(Ast::Subscript) &&
            list.parent->child(Field::Value)->last_name() == "Annotated")
            return true;
    }
    return false;
}

/// One remark for each line of a file.
class Finder {
public:
    Finder(const rules::Facts& facts, const ChangedFile& file)
        : facts_(facts),
          file_(file),
          module_(*file.head),
          subproject_(facts.change.head->layout().subproject_of(file.path)),
          promised_(
              oldest_python(facts.change, file.path).transform([](auto python) { return python.minor; })),
          oldest_(promised_.value_or(semantic::kMinorWithLazyAnnotations - 1)) {}

    [[nodiscard]] std::vector<Remark> remarks() && {
        if (const auto lints = facts_.typing.lints.find(file_.path); lints != facts_.typing.lints.end()) {
            for (const Lint& lint : lints->second) add_lint(lint);
        }
        if (promised_) add_forms();
        // A module that already needs a newer Python is imported only there.
        if (was_newer_) return {};
        return {std::from_range, by_line_ | std::views::values};
    }

private:
    void add(Span span, const char* key, std::string written, std::optional<Proposal> proposal) {
        if (!file_.touched(span.lines()) && file_.base &&
            semantic::is_deferred(*file_.base) == semantic::is_deferred(module_)) {
            was_newer_ = true;
            return;
        }
        const int line = span.begin.line;
        // A formatter's or a linter's target is often left behind when support ends.
        const bool is_sure = promised_ ? !subproject_.oldest_is_a_guess : facts_.typing.evaluates_annotations;
        by_line_.try_emplace(
            line, Remark{.path = file_.path,
                         .lines = {line, line},
                         .subject = written,
                         .message = {key, {{"written", written}, {"version", fmt::format("3.{}", oldest_)}}},
                         .proposal = std::move(proposal),
                         .severity = is_sure ? Severity::Error : Severity::Note});
    }

    [[nodiscard]] bool may_defer(const Node& node) const {
        return in_annotation(node) && !semantic::reads_annotations(module_);
    }

    void add_expression(const Node& node) {
        const std::string written(module_.source(node));
        if (may_defer(node)) return add(node.span, "needs_newer_python.annotation", written, deferral());
        add(node.span, "needs_newer_python.value", written, OlderSpelling(module_, oldest_).of(node));
    }

    /// The change may have written the annotation, or have moved what binds the name.
    void add_early_use(const Node& name, const Node& binder) {
        if (!in_annotation(name) || !is_surely_evaluated(module_, name)) return;
        const bool is_written = file_.touched(name.span.lines());
        const int line = is_written || !file_.touched({binder.span.begin.line, binder.span.begin.line})
                             ? name.span.begin.line
                             : binder.span.begin.line;
        add(whole_line(line), "needs_newer_python.early", std::string(name.id()),
            may_defer(name) ? std::optional(deferral()) : std::nullopt);
    }

    void add_lint(const Lint& lint) {
        const Node* node = &node_covering(module_.root(), lint.span);
        if (lint.kind == Lint::Kind::EarlyName) {
            const auto bound = semantic::own_bindings(module_.root());
            if (node->is(Ast::Name) && bound.contains(node->id()))
                add_early_use(*node, *bound.at(node->id()).front());
        } else if (lint.kind == Lint::Kind::GuardedName && node->is(Ast::Alias)) {
            const auto import = std::ranges::find(module_.imports(), node, &Import::alias);
            for (const Node* use : semantic::mentions(module_.root(), import->bound))
                add_early_use(*use, *node);
        } else if (lint.kind == Lint::Kind::NewerGrammar && promised_) {
            const int line = lint.span.begin.line;
            add(whole_line(line), "needs_newer_python.grammar",
                std::string(absl::StripAsciiWhitespace(module_.text().line(line))), std::nullopt);
        } else if (lint.kind == Lint::Kind::NewerAnnotation && promised_) {
            if (node->field == Field::Value && node->parent->is(Ast::Subscript)) node = node->parent;
            if (is_surely_evaluated(module_, *node) && !is_metadata(*node)) add_expression(*node);
        }
    }

    void add_forms() {
        was_newer_ |= file_.base && !(newer_imports(*file_.base, oldest_).empty() &&
                                      newer_expressions(*file_.base, oldest_).empty());
        for (const auto& imports : newer_imports(module_, oldest_) | std::views::values) {
            const Import& first = *imports.front();
            const bool is_name = first.module == "typing";
            add(first.alias->span, is_name ? "needs_newer_python.name" : "needs_newer_python.module",
                is_name ? "typing." + first.name : first.module, from_backport(facts_, file_, imports));
        }
        for (const Node* node : newer_expressions(module_, oldest_)) add_expression(*node);
        if (!subproject_.dependencies ||
            std::ranges::contains(*subproject_.dependencies, "eval-type-backport"))
            return;
        for (const Node* node : newer_fields(module_, oldest_)) add_expression(*node);
    }

    static Proposal deferral() { return {.imports = {{"__future__", "annotations"}}}; }
    static Span whole_line(int line) { return {{line, 0}, {line, 1}}; }

    const rules::Facts& facts_;
    const ChangedFile& file_;
    const Module& module_;
    const Subproject& subproject_;
    std::optional<int> promised_;
    int oldest_;
    bool was_newer_ = false;
    std::map<int, Remark> by_line_;
};

/// Its name has a version in it, or the change imports it behind a test of the version.
bool is_for_newer_pythons(const Change& change, const ChangedFile& file) {
    static const RE2 kVersioned(R"((py|_)3_?\d\d?(\D|$))");
    const auto on_condition = [&](const ChangedFile& other) {
        // A package is loaded before its modules, whatever they ask of it.
        if ((other.module.dotted + ".").starts_with(file.module.dotted + ".")) return false;
        return std::ranges::any_of(other.head->imports(), [&](const Import& import) {
            const std::string module = absolute_module(other, import);
            return (module == file.module.dotted || module + "." + import.name == file.module.dotted) &&
                   import.statement->parent->is(Ast::If) &&
                   other.head->source(*import.statement->parent->child(Field::Test)).contains("version_info");
        });
    };
    return RE2::PartialMatch(file.module.dotted, kVersioned) ||
           std::ranges::any_of(change.files, on_condition);
}

std::vector<Remark> check_needs_newer_python(const rules::Facts& facts) {
    std::vector<Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        if (is_shipped(*facts.change.head, file.path) && !is_for_newer_pythons(facts.change, file))
            remarks.append_range(Finder(facts, file).remarks());
    }
    return remarks;
}

}  // namespace

rules::Rule needs_newer_python() {
    return {.name = "needs-newer-python",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::NewerSyntax},
            .check = check_needs_newer_python,
            .outranks = {"type-error", "invalid-annotation"}};
}

}  // namespace docent::checks::typing
