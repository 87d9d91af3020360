#include "checks/python/types/type_text.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <re2/re2.h>

#include "checks/python/semantic/words.hpp"
#include "checks/python/types/known_classes.hpp"

namespace docent::checks::evidence {
namespace {

enum class Style { Annotation, Docstring, Observed };

/// Deeper than any type that a person writes; it bounds the recursion on other text.
constexpr int kMaxNesting = 16;

/// Only the standard containers are known to hold what their arguments say.
bool takes_arguments(const Type& type) {
    return type.arguments.empty() &&
           (!type.name.contains('.') || one_of(first_part(type.name), {"collections", "re"}));
}

class Reader {
public:
    Reader(const Scope& scope, Style style, std::string_view text, int depth = 0)
        : scope_(scope), style_(style), rest_(text), depth_(depth) {}

    Type read_all() {
        Type type = read_union();
        skip_blanks();
        return failed_ || !rest_.empty() ? Type{} : type;
    }

private:
    void skip_blanks() {
        static const RE2 blanks(R"((?:\s|#.*)+)");
        RE2::Consume(&rest_, blanks);
    }

    bool take(std::string_view token) {
        skip_blanks();
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    std::optional<std::string_view> take_string() {
        static const RE2 string(R"re(("[^"\\]*"|'[^'\\]*'))re");
        std::string_view found;
        skip_blanks();
        if (!RE2::Consume(&rest_, string, &found)) return std::nullopt;
        return found.substr(1, found.size() - 2);
    }

    std::string_view take_word() {
        static const RE2 word(R"((-?[\pL\pN_][\pL\pN_.]*))");
        std::string_view found;
        failed_ |= !RE2::Consume(&rest_, word, &found);
        return found;
    }

    /// Notes how an annotation spelt the type, which began where `from` does.
    Type as_written(Type type, std::string_view from) const {
        const auto text = absl::StripAsciiWhitespace(from.substr(0, from.size() - rest_.size()));
        const bool reusable = style_ == Style::Annotation && !text.contains('\n') && !text.contains('#');
        type.written = reusable ? text : "";
        type.origin = &scope_.module();
        return type;
    }

    Type read_union() {
        failed_ |= ++depth_ > kMaxNesting;
        std::vector<Type> options;
        while (!failed_ && (options.empty() || take("|"))) options.push_back(read_member());
        --depth_;
        return options.size() == 1 ? options.front() : union_of(options);
    }

    std::vector<Type> read_list(std::string_view closing, Type (Reader::*read)() = &Reader::read_union) {
        std::vector<Type> items;
        while (!failed_ && !take(closing)) {
            items.push_back((this->*read)());
            take(",");
        }
        return items;
    }

    Type read_literal() {
        if (const auto string = take_string()) {
            Type type = known_class("str");
            type.literal = quoted(*string);
            return type;
        }
        const std::string_view word = take_word();
        if (word == "None") return known_class(word);
        const bool number = !word.empty() && absl::ascii_isdigit(word.back()) && !word.contains('.');
        Type type = known_class(one_of(word, {"True", "False"}) ? "bool" : number ? "int" : "");
        type.literal = word;
        return type;
    }

    Type read_member() {
        const std::string_view from = rest_;
        if (take("...")) return {.name = "..."};
        if (const auto inner = take_string()) {
            return style_ == Style::Annotation ? Reader(scope_, style_, *inner, depth_).read_all() : Type{};
        }
        if (take("(")) {
            const std::vector<Type> items = read_list(")");
            return items.size() == 1 ? items.front() : Type{};
        }
        if (take("[")) {
            read_list("]");
            return as_written({}, from);
        }
        return as_written(read_named(), from);
    }

    Type read_named() {
        const std::string_view name = take_word();
        if (failed_) return {};
        if (style_ == Style::Observed && take("(")) return with_base(named(name));
        if (!take("[")) return named(name);
        const std::string full = scope_.module().resolve(name);
        const std::string_view form = last_part(full);
        if (form == "Literal") return union_of(read_list("]", &Reader::read_literal));
        std::vector<Type> arguments = read_list("]");
        if (arguments.empty()) return {};
        if (form == "Optional") return union_of({arguments.front(), known_class("None")});
        if (form == "Union") return union_of(arguments);
        if (one_of(form, {"Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly"})) {
            return arguments.front();
        }
        Type type = named(name);
        if (type.known() && takes_arguments(type)) type.arguments = std::move(arguments);
        return type;
    }

    /// A run names the built-in class that a value inherits from, which the source may not show.
    Type with_base(Type type) {
        for (const Type& base : read_list(")")) {
            type.ancestors.push_back(base.name);
            type.ancestors.append_range(base.ancestors);
        }
        return type;
    }

    [[nodiscard]] Type named(std::string_view name) const {
        if (style_ == Style::Observed) {
            // A run says `object` for a class that it cannot name.
            Type type = name == "object" || name.empty() ? Type{} : scope_.named_in_full(name);
            type.exact = true;
            return type;
        }
        Type type = scope_.named(name);
        if (style_ == Style::Annotation || type.known()) return type;
        // A docstring needs no imports, and capitalises freely.
        type = known_class("typing." + std::string(name));
        return type.known() || scope_.binds(name) ? type : known_class(absl::AsciiStrToLower(name));
    }

    const Scope& scope_;
    Style style_;
    std::string_view rest_;
    int depth_;
    bool failed_ = false;
};

}  // namespace

Type read_annotation(const Scope& scope, const Node& annotation) {
    const std::string_view text = scope.module().source(annotation);
    Type type = Reader(scope, Style::Annotation, text).read_all();
    // A bare `Final` leaves the type to the value.
    if (last_part(text) == "Final") return {};
    if (!text.contains('\n')) {
        type.written = annotation.is_string() ? absl::StripAsciiWhitespace(annotation.value()) : text;
        type.origin = &scope.module();
    }
    return type;
}

Type read_documented(const Scope& scope, std::string_view text) {
    static const RE2 markup(R"(:[\w:]+:|[`~*])");
    static const RE2 remark(R"((?i)(?:[,;]|\s|\s?\()\s*(?:optional|required|defaults?)\b(?:$|[^\[].*))");
    static const RE2 words[] = {RE2(R"((?i)\b(str)ings?\b)"), RE2(R"((?i)\b(int)egers?\b)"),
                                RE2(R"((?i)\b(bool)eans?\b)"), RE2(R"((?i)\b(dict)ionary\b)"),
                                RE2(R"(\b(int|float|bool)s\b)")};
    static const RE2 container(R"((?i)^(list|set|sequence|iterable) of (\w+)$)");
    static const RE2 contents(R"((?i)\b(list|tuple|set|dict|sequence|iterable) of \w+)");
    static const RE2 alternative(R"(,?\s+or\s+|\s*/\s*)");

    std::string plain = absl::StrReplaceAll(text, {{"，", ", "}, {"｜", "|"}});
    RE2::GlobalReplace(&plain, markup, "");
    RE2::Replace(&plain, remark, "");
    for (const RE2& word : words) RE2::GlobalReplace(&plain, word, R"(\1)");
    RE2::Replace(&plain, container, R"(\1[\2])");
    RE2::GlobalReplace(&plain, contents, R"(\1)");
    RE2::GlobalReplace(&plain, alternative, "|");
    return Reader(scope, Style::Docstring, plain).read_all();
}

Type read_observed(const Scope& scope, std::string_view text) {
    return Reader(scope, Style::Observed, text).read_all();
}

std::string quoted(std::string_view value) {
    return '"' + absl::StrReplaceAll(absl::Utf8SafeCEscape(value), {{"\\'", "'"}}) + '"';
}

}  // namespace docent::checks::evidence
