#include "checks/python/types/annotation_text.hpp"

#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "checks/python/semantic/words.hpp"

namespace docent::checks::evidence {
namespace {

/// Whether annotations are left unevaluated, so that they may use any syntax and any name.
bool is_deferred(const Scope& scope) {
    return scope.path().ends_with(".pyi") ||
           scope.module().resolve("annotations") == "__future__.annotations";
}

/// Whether the file already needs a Python that evaluates `int | None`.
bool uses_union_operator(const Module& module) {
    return std::ranges::any_of(find_all(module.root(), Ast::BinOp),
                               [](const Node* node) { return in_annotation(*node); });
}

/// With no scope it writes for a reader, and never fails.
class Writer {
public:
    explicit Writer(const Scope* scope = nullptr, int line = 0) : scope_(scope), line_(line) {}

    std::string write(const Type& type) {
        if (!type.written.empty() && (scope_ == nullptr || type.origin == &scope_->module())) {
            note_names(type);
            return type.written;
        }
        if (type.is("|") || (!type.literal.empty() && !type.exact)) return write_union(members(type));
        if (!type.known()) return imported("typing", "Any");
        if (type.is("...")) return type.name;
        if (one_of(type.name, {"generator", "map", "filter", "zip"})) {
            return imported("collections.abc", "Iterator") + write_arguments(type);
        }
        return write_class(type) + write_arguments(type);
    }

    std::vector<NeededImport> imports;
    bool failed = false;
    bool needs_deferring = false;  // It names something that is not bound yet at run time.

private:
    std::string imported(std::string module, std::string name) {
        imports.push_back({std::move(module), name});
        note_name(name);
        return name;
    }

    void note_name(std::string_view name) {
        if (scope_ == nullptr) return;
        if (const Node* own = scope_->own(name)) {
            needs_deferring |= own->span.end.line >= line_ || under_type_checking(*own);
        }
        for (const Import& import : scope_->module().imports()) {
            needs_deferring |= import.bound == name && under_type_checking(*import.statement);
        }
    }

    void note_names(const Type& type) {
        note_name(last_part(type.known() ? type.name : type.written));
        for (const Type& argument : type.arguments) note_names(argument);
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
        if (scope_ != nullptr && std::ranges::contains(parts, "Any")) return "Any";
        if (!literals.empty()) {
            parts.insert(parts.begin(), absl::StrCat(imported("typing", "Literal"), "[",
                                                     absl::StrJoin(literals, ", "), "]"));
        }
        return absl::StrJoin(parts, " | ");
    }

    std::string write_arguments(const Type& type) {
        std::vector<Type> arguments = type.arguments;
        const bool container = type.derives_from("collections.Iterable") && !type.is_scalar() &&
                               !one_of(type.name, {"range", "bytearray"}) &&
                               (!type.name.contains('.') || type.name.starts_with("collections."));
        if (arguments.empty() && container && scope_ != nullptr) {
            const bool pairs = type.derives_from("collections.Mapping") && !type.is("collections.Counter");
            arguments.resize(pairs ? 2 : 1);
            if (type.is("tuple")) arguments.push_back({.name = "..."});
        }
        if (type.is("collections.Callable") && scope_ != nullptr) arguments = {Type{.name = "..."}, Type{}};
        std::vector<std::string> parts;
        parts.reserve(arguments.size());
        for (const Type& argument : arguments) parts.push_back(write(argument));
        return parts.empty() ? "" : absl::StrCat("[", absl::StrJoin(parts, ", "), "]");
    }

    std::string write_class(const Type& type) {
        std::string name(type.is("pathlib.PosixPath") ? "Path" : last_part(type.name));
        if (scope_ == nullptr || !type.name.contains('.')) return name;
        if (type.nature == Type::Nature::Abstract) return imported("collections.abc", name);
        if (type.derives_from(scope_->named(name).name)) {
            note_name(name);
            return name;
        }
        for (const Import& import : scope_->module().imports()) {
            if (import.name.empty() && type.derives_from(scope_->named(import.bound + "." + name).name)) {
                note_name(import.bound);
                return import.bound + "." + name;
            }
        }
        failed = true;
        return name;
    }

    const Scope* scope_;
    int line_;
};

}  // namespace

std::optional<AnnotationText> write_annotation(const Type& type, const Scope& scope, int line) {
    const auto is_nameable = [&](const Type& member) {
        return member.known() || (!member.written.empty() && member.origin == &scope.module());
    };
    if (!is_nameable(type) || !std::ranges::all_of(members(type), is_nameable)) return std::nullopt;
    Writer writer(&scope, line);
    std::string text = writer.write(generalised(type));
    if (writer.failed) return std::nullopt;
    if (!is_deferred(scope) &&
        (writer.needs_deferring || (text.contains('|') && !uses_union_operator(scope.module())))) {
        const char* quote = text.contains('"') ? "'" : "\"";
        text = absl::StrCat(quote, text, quote);
    }
    return AnnotationText{std::move(text), std::move(writer.imports)};
}

std::string display(const Type& type) {
    return Writer().write(generalised(type));
}

}  // namespace docent::checks::evidence
