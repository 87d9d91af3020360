#include "checks/python/types/annotation_text.hpp"

#include <algorithm>
#include <filesystem>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/python/semantic/evaluation.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/known_classes.hpp"

namespace docent::checks::evidence {
namespace {

// The Python 3.N that first evaluates each.
constexpr int kBuiltinGenerics = 9;
constexpr int kUnionOperator = 10;
constexpr int kSelf = 11;

/// Whether annotations are left unevaluated, so that they may use any syntax and any name.
bool is_deferred(const Scope& scope) {
    return scope.path().ends_with(".pyi") ||
           scope.module().resolve("annotations") == "__future__.annotations";
}

/// The oldest Python that the project supports or, where it does not say, that the file can run on.
int oldest_minor(const Scope& scope) {
    if (const auto declared = scope.others().project().oldest_minor(scope.path())) return *declared;
    const auto is_union = [](const Node* node) { return in_annotation(*node); };
    return !is_deferred(scope) && std::ranges::any_of(find_all(scope.module().root(), Ast::BinOp), is_union)
               ? kUnionOperator
               : kBuiltinGenerics;
}

/// How the file would name a module of its own package: relatively, if it imports others so.
std::string import_source(const Scope& scope, const std::string& home) {
    const auto is_relative = [](const Import& import) { return import.module.starts_with('.'); };
    if (first_part(home) != scope.package() || std::ranges::none_of(scope.module().imports(), is_relative))
        return home;
    std::vector<std::string> from =
        absl::StrSplit(scope.others().project().module_name(scope.path()).dotted, '.');
    if (!last_part(scope.path().substr(0, scope.path().rfind('.'))).ends_with("__init__")) from.pop_back();
    const std::vector<std::string> to = absl::StrSplit(home, '.');
    const auto [above, rest] = std::ranges::mismatch(from, to);
    return std::string(static_cast<std::size_t>(from.end() - above) + 1, '.') +
           absl::StrJoin(rest, to.end(), ".");
}

/// `Alias | None`, which would be spelt out if it were made flat.
bool keeps_alias(const Type& type) {
    return type.is("|") && type.arguments.front().is("|");
}

/// With no scope it writes for a reader, and never fails.
class Writer {
public:
    Writer() = default;
    Writer(const Scope& scope, int line)
        : scope_(&scope), line_(line), oldest_(oldest_minor(scope)), evaluated_(!is_deferred(scope)) {}

    std::string write(const Type& type) {
        if (!type.written.empty() && (scope_ == nullptr || type.origin == &scope_->module())) {
            static const RE2 kName(R"(([\pL_][\pL\pN_]*)[\pL\pN_.]*)");
            std::string_view rest = type.written;
            for (std::string name; RE2::FindAndConsume(&rest, kName, &name);) note_name(name);
            needs_deferring |= type.written.contains('|') && oldest_ < kUnionOperator;
            return type.written;
        }
        if (type.is("|") || (!type.literal.empty() && !type.exact)) return write_union(members(type));
        if (!type.known()) return imported("typing", "Any");
        if (type.is("...")) return type.name;
        if (type.is_self && scope_ != nullptr && (oldest_ >= kSelf || scope_->binds("Self")))
            return imported("typing", "Self");
        if (type.is("generator") && scope_ != nullptr && !scope_->binds("Iterator") &&
            scope_->binds("Generator"))
            return absl::StrCat("Generator[", write(type.arguments.empty() ? Type{} : type.arguments.front()),
                                ", None, None]");
        if (one_of(type.name, {"generator", "map", "filter", "zip"}))
            return abstract("Iterator") + write_arguments(type);
        return write_class(type) + write_arguments(type);
    }

    std::vector<NeededImport> imports;
    bool failed = false;
    bool needs_deferring = false;  // Evaluating it at its line could fail.

private:
    /// The file's own way to a name of the standard library: `t.Any` after `import typing as t`.
    std::string imported(const std::string& module, const std::string& name) {
        if (scope_ != nullptr && !scope_->binds(name) &&
            semantic::first_minor_with(module + "." + name) > oldest_) {
            imports.push_back({"typing_extensions", name, true});
            needs_deferring = true;
            return name;
        }
        if (scope_ != nullptr && !scope_->binds(name)) {
            for (const Import& import : scope_->module().imports()) {
                const std::string whole =
                    import.name.empty() ? import.module : absl::StrCat(import.module, ".", import.name);
                if (whole != module ||
                    scope_->module().definition_at(import.statement->span.begin.line).parent != nullptr)
                    continue;
                note_name(import.bound);
                return absl::StrCat(
                    import.name.empty() && import.alias->asname().empty() ? module : import.bound, ".", name);
            }
        }
        failed |= scope_ != nullptr && scope_->module().find(name) != nullptr;
        imports.push_back({module, name});
        note_name(name);
        return name;
    }

    std::string abstract(const std::string& name) {
        return imported(evaluated_ && oldest_ < kBuiltinGenerics ? "typing" : "collections.abc", name);
    }

    void note_name(std::string_view name) {
        if (scope_ == nullptr) return;
        if (const Node* own = scope_->own(name)) {
            needs_deferring |= own->span.end.line >= line_ || under_type_checking(*own);
        }
        for (const Import& import : scope_->module().imports()) {
            needs_deferring |= import.bound == name && (under_type_checking(*import.statement) ||
                                                        import.statement->span.begin.line > line_);
        }
    }

    std::string write_union(const std::vector<Type>& options) {
        std::vector<std::string> literals;
        std::vector<std::string> parts;
        for (const Type& option : options) {
            if (!option.literal.empty() && !option.exact) {
                literals.push_back(option.literal);
            } else if (std::string part = write(option); !std::ranges::contains(parts, part)) {
                parts.push_back(std::move(part));
            }
        }
        failed |= scope_ != nullptr &&
                  std::ranges::any_of(parts, [](std::string_view part) { return last_part(part) == "Any"; });
        if (!literals.empty()) {
            parts.insert(parts.begin(), absl::StrCat(imported("typing", "Literal"), "[",
                                                     absl::StrJoin(literals, ", "), "]"));
        }
        if (parts.size() == 1 || !evaluated_ || oldest_ >= kUnionOperator) return absl::StrJoin(parts, " | ");
        if (!scope_->binds("Optional") && !scope_->binds("Union")) {
            needs_deferring = true;
            return absl::StrJoin(parts, " | ");
        }
        const bool optional = std::erase(parts, "None") > 0;
        const std::string rest = parts.size() == 1 ? parts.front()
                                                   : absl::StrCat(imported("typing", "Union"), "[",
                                                                  absl::StrJoin(parts, ", "), "]");
        return optional ? absl::StrCat(imported("typing", "Optional"), "[", rest, "]") : rest;
    }

    std::string write_arguments(const Type& type) {
        std::vector<Type> arguments = type.arguments;
        if (arguments.empty() && scope_ != nullptr &&
            (is_container(type) || type.is("type") || type.derives_from("collections.Iterator")) &&
            type.definition == nullptr) {
            const bool pairs = type.derives_from("collections.Mapping") && !type.is("collections.Counter");
            arguments.resize(pairs ? 2 : 1);
            if (type.is("tuple")) arguments.push_back({.name = "..."});
        }
        if (type.is("os.PathLike") && scope_ != nullptr) arguments = {known_class("str")};
        if (type.is("collections.Callable") && scope_ != nullptr)
            arguments = {Type{.name = "..."}, arguments.size() == 2 ? arguments.back() : Type{}};
        std::vector<std::string> parts;
        parts.reserve(arguments.size());
        for (const Type& argument : arguments) parts.push_back(write(argument));
        needs_deferring |= !parts.empty() && oldest_ < kBuiltinGenerics && type.name.contains('.') &&
                           (type.nature != Type::Nature::Abstract || type.is("os.PathLike"));
        return parts.empty() ? "" : absl::StrCat("[", absl::StrJoin(parts, ", "), "]");
    }

    std::string write_builtin(std::string name) {
        if (evaluated_ && oldest_ < kBuiltinGenerics &&
            one_of(name, {"list", "dict", "set", "frozenset", "tuple", "type"})) {
            name.front() = absl::ascii_toupper(name.front());
            return imported("typing", name == "Frozenset" ? "FrozenSet" : name);
        }
        // Within a class, a method of that name would be meant.
        const Definition* owner = &scope_->module().definition_at(line_);
        if (owner->is_function()) owner = owner->parent;
        const Node* member = owner->is_class() ? class_member(*owner->node, name) : nullptr;
        if (member == nullptr && !scope_->binds(name)) return name;
        imports.push_back({"builtins", ""});
        return "builtins." + name;
    }

    [[nodiscard]] bool means(const std::string& dotted, const Type& type) const {
        const Type named = scope_->named(dotted);
        if (type.definition != nullptr) {
            const Binding binding = scope_->lookup(dotted);
            return binding ? binding.node == type.definition : named.is(type.name);
        }
        const std::string full = scope_->module().resolve(dotted);
        const bool offered = !dotted.contains('.') || type.home.empty() ||
                             full.starts_with(type.home + "." + std::string(last_part(type.name)));
        return (offered && class_name(full) == type.name) ||
               (named.known() && last_part(named.name) == last_part(dotted) && type.derives_from(named.name));
    }

    std::string write_class(const Type& type) {
        std::string name(type.is("pathlib.PosixPath") ? "Path" : last_part(type.name));
        if (scope_ == nullptr) return name;
        if (!type.name.contains('.')) return write_builtin(name);
        if (name.ends_with("IO") && type.name.starts_with("typing.") && scope_->binds("IO") &&
            !scope_->binds(name)) {
            note_name("IO");
            return name == "TextIO" ? "IO[str]" : "IO[bytes]";
        }
        if (type.name.starts_with("typing.")) return imported("typing", name);
        if (type.nature == Type::Nature::Abstract)
            return type.is("os.PathLike") ? imported("os", name) : abstract(name);
        std::vector<std::string> ways{name};
        for (const Import& import : scope_->module().imports()) {
            if (scope_->module().definition_at(import.statement->span.begin.line).parent != nullptr) continue;
            if (import.bound == "*") continue;
            if (import.name == name) ways.push_back(import.bound);
            const bool whole = import.name.empty() && import.alias->asname().empty();
            if (!absl::ascii_isupper(import.bound.front()))
                ways.push_back(absl::StrCat(whole ? import.module : import.bound, ".", name));
        }
        for (const std::string& way : ways) {
            if (!is_global(first_part(way)) || !means(way, type)) continue;
            note_name(first_part(way));
            return way;
        }
        const bool standard = known_class(type.name).known() || type.name.starts_with("types.");
        const std::string home = type.definition != nullptr
                                     ? scope_->others().project().module_name(type.owner->path()).dotted
                                 : standard ? std::string(first_part(type.name))
                                            : type.home;
        const bool reachable = type.definition == nullptr ? !name.starts_with('_')
                                                          : type.definition->parent->is(Ast::Module) &&
                                                                type.owner->path() != scope_->path();
        failed |= home.empty() || !reachable || is_global(name);
        const bool type_only =
            !standard || type.nature == Type::Nature::Open || type.name.starts_with("numpy.");
        imports.push_back({import_source(*scope_, home), name, type_only});
        needs_deferring |= type_only;
        return name;
    }

    /// A name that only a function imports is not there for an annotation.
    [[nodiscard]] bool is_global(std::string_view name) const {
        return own_bindings(scope_->module().root()).contains(name);
    }

    const Scope* scope_ = nullptr;
    int line_ = 0;
    int oldest_ = kSelf;
    bool evaluated_ = false;
};

/// Whether a name in it would mean a member of the class around that line, such as a property `date`.
bool is_shadowed(std::string_view text, const Type& type, const Module& module, int line) {
    static const RE2 kName(R"(([\pL_][\pL\pN_]*)[\pL\pN_.]*)");
    const Definition* owner = &module.definition_at(line);
    if (owner->is_function()) owner = owner->parent;
    for (std::string name; owner->is_class() && RE2::FindAndConsume(&text, kName, &name);) {
        const Node* member = class_member(*owner->node, name);
        if (member != nullptr && !member->is(Ast::ClassDef) &&
            (member->is_function() || !has_word(type.written, name)))
            return true;
    }
    return false;
}

/// Whether a star import there brings a definition of that name.
bool has_by_star(const Scope* scope, const std::string& name) {
    return scope != nullptr && std::ranges::any_of(scope->module().imports(), [&](const Import& import) {
               const auto path = import.bound == "*"
                                     ? scope->others().project().locate(import.module, scope->path())
                                     : std::nullopt;
               const Scope* source = path ? scope->others().of(*path) : nullptr;
               return source != nullptr && source->own(name) != nullptr;
           });
}

/// Whether the new import would take the place of another name, here or in the package that hands it on.
bool replaces_name(const NeededImport& needed, const Scope& scope) {
    const std::string package = std::filesystem::path(scope.path()).replace_filename("__init__.py");
    return !needed.type_only && !needed.name.empty() &&
           (has_by_star(&scope, needed.name) || has_by_star(scope.others().of(package), needed.name));
}

}  // namespace

std::optional<AnnotationText> write_annotation(const Type& type, const Scope& scope, int line) {
    const auto is_nameable = [&](const Type& member) {
        return member.known() || (!member.written.empty() && member.origin == &scope.module());
    };
    if (!is_nameable(type) || !std::ranges::all_of(members(type), is_nameable)) return std::nullopt;
    Writer writer(scope, line);
    std::string text = writer.write(keeps_alias(type) ? type : generalised(type));
    if (writer.failed || is_shadowed(text, type, scope.module(), line) ||
        std::ranges::any_of(writer.imports, [&](const auto& each) { return replaces_name(each, scope); }))
        return std::nullopt;
    if (writer.needs_deferring && !is_deferred(scope)) {
        const char* quote = text.contains('"') ? "'" : "\"";
        text = absl::StrCat(quote, text, quote);
    }
    return AnnotationText{std::move(text), std::move(writer.imports)};
}

std::string display(const Type& type) {
    return Writer().write(keeps_alias(type) ? type : generalised(type));
}

}  // namespace docent::checks::evidence
