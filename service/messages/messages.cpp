#include "service/messages/messages.hpp"

#include <algorithm>
#include <map>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/model/utf8.hpp"
#include "service/messages/catalogue.hpp"

namespace docent::messages {

namespace {

using Arguments = std::map<std::string, std::string>;

enum class Form { Paragraph, Line, Plain };

/// Keeps one argument from taking up a whole comment. Long texts belong in an excerpt.
constexpr std::size_t kMaxItemBytes = 2000;
constexpr std::string_view kFallbackLanguage = "en";

std::string shortened(std::string_view text) {
    if (text.size() <= kMaxItemBytes) return std::string(text);
    return fmt::format("{}…", checks::cut_between_characters(text, kMaxItemBytes));
}

/// Catalogues use no Markdown within a sentence but bold, links and code.
std::string without_markup(std::string text) {
    static const RE2 link(R"(\[([^\[\]]+)\]\((http[^()\s]+|\{\w+:url\})\))");
    static const RE2 bold(R"((^|[^`*])\*\*([^*\s](?:[^*]*[^*\s])?)\*\*)");
    RE2::GlobalReplace(&text, link, R"(\1 (\2))");
    RE2::GlobalReplace(&text, bold, R"(\1\2)");
    return text;
}

/// Words keys in one language and one form, all with the same arguments.
class Writer {
public:
    Writer(const Arguments& arguments, std::string_view language, Form form)
        : arguments_(arguments), language_(language), form_(form) {}

    [[nodiscard]] std::string word(std::string_view key) const {
        auto text = wording(language_, key);
        if (!text) text = wording(kFallbackLanguage, key);
        // A report stored by another version may hold a key that this one lacks.
        if (!text)
            return prose(fmt::format("{} {}", key, absl::StrJoin(arguments_, " ", absl::PairFormatter("="))));
        return filled(form_ == Form::Plain ? without_markup(*text) : *text);
    }

private:
    [[nodiscard]] std::string filled(std::string_view text) const {
        static const RE2 next(R"((?s)(.*?)(\{\{|\}\}|\{(\w+)(?::(\w+))?\}))");
        std::string result;
        std::string_view literal;
        std::string_view token;
        std::string name;
        std::string_view kind;
        while (RE2::Consume(&text, next, &literal, &token, &name, &kind)) {
            result += literal;
            const auto argument = arguments_.find(name);
            if (name.empty()) {
                result += token.front();
            } else {
                result +=
                    argument == arguments_.end() ? std::string(token) : placed(name, kind, argument->second);
            }
        }
        return result.append(text);
    }

    [[nodiscard]] std::string placed(const std::string& name, std::string_view kind,
                                     std::string_view value) const {
        if (kind == "raw") return printable(value);
        if (!kind.ends_with('s')) return item(kind, value);
        // A listed key does not see the list itself, so that it cannot list itself for ever.
        Arguments others = arguments_;
        others.erase(name);
        kind.remove_suffix(1);
        std::vector<std::string> items;
        for (const std::string_view line : absl::StrSplit(value, '\n', absl::SkipEmpty())) {
            items.push_back(kind == "key" ? Writer(others, language_, form_).word(line) : item(kind, line));
        }
        return absl::StrJoin(items, wording(language_, "list.separator").value_or(", "));
    }

    [[nodiscard]] std::string item(std::string_view kind, std::string_view value) const {
        static const RE2 login(R"([A-Za-z0-9][\w-]{0,38}(\[bot\])?)");
        static const RE2 number(R"(\d{1,10})");
        static const RE2 reference(R"(([\w-]+/[\w.-]+)?#\d{1,10})");
        if (kind == "code") return code(shortened(value));
        if (kind == "url") return link_target(value);
        if (kind == "user" && RE2::FullMatch(value, login)) return fmt::format("@{}", value);
        if (kind == "ref" && RE2::FullMatch(value, number)) return fmt::format("#{}", value);
        if (kind == "ref" && RE2::FullMatch(value, reference)) return std::string(value);
        return prose(value);
    }

    [[nodiscard]] std::string code(std::string_view text) const {
        if (form_ == Form::Plain) return fmt::format("`{}`", prose(text));
        return form_ == Form::Line ? cell_code(text) : inline_code(text);
    }

    [[nodiscard]] std::string prose(std::string_view text) const {
        if (form_ != Form::Plain) return escaped(shortened(text));
        return absl::StrReplaceAll(printable(shortened(text)), {{"\n", " "}, {"\t", " "}});
    }

    const Arguments& arguments_;
    std::string_view language_;
    Form form_;
};

/// Wording that several languages share is given once.
std::string in_each(std::string_view key, const Arguments& arguments, const Languages& languages, Form form,
                    std::string_view separator) {
    if (languages.empty()) return Writer(arguments, kFallbackLanguage, form).word(key);
    std::vector<std::string> versions;
    for (const std::string& language : languages) {
        std::string version = Writer(arguments, language, form).word(key);
        if (!std::ranges::contains(versions, version)) versions.push_back(std::move(version));
    }
    return absl::StrJoin(versions, separator);
}

std::string line_of(std::string_view key, const Arguments& arguments, const Languages& languages, Form form) {
    return absl::StrReplaceAll(in_each(key, arguments, languages, form, " / "), {{"\n", " "}});
}

/// `budget` counts the keys that may still be worded, since lists of keys multiply.
bool has_inert_wording(std::string_view key, const Arguments& arguments, int& budget) {
    static const RE2 active(R"(\{\w+:(users?|refs?|url|raw)\})");
    static const RE2 list(R"(\{(\w+):keys\})");
    const std::string text = wording(kFallbackLanguage, key).value_or("");
    if (--budget < 0 || RE2::PartialMatch(text, active)) return false;
    std::string_view rest = text;
    for (std::string name; RE2::FindAndConsume(&rest, list, &name);) {
        if (!arguments.contains(name)) continue;
        for (const std::string_view listed : absl::StrSplit(arguments.at(name), '\n', absl::SkipEmpty())) {
            if (!has_inert_wording(listed, arguments, budget)) return false;
        }
    }
    return true;
}

}  // namespace

bool is_inert(const Message& message) {
    constexpr int kMostKeys = 32;
    constexpr std::size_t kMostBytes = 20'000;
    int budget = kMostKeys;
    std::vector<std::string_view> keys{message.key};
    for (const Excerpt& excerpt : message.excerpts) keys.emplace_back(excerpt.label);
    if (std::ranges::any_of(message.args,
                            [](const auto& each) { return each.second.size() > kMaxItemBytes; }))
        return false;
    std::size_t bytes = 0;
    return std::ranges::all_of(keys, [&](std::string_view key) {
        return has_inert_wording(key, message.args, budget) &&
               (bytes += line_of(key, message.args, known_languages(), Form::Line).size()) <= kMostBytes;
    });
}

std::string markdown(const Message& message, const Languages& languages) {
    std::string result = in_each(message.key, message.args, languages, Form::Paragraph, "\n\n");
    for (const Excerpt& excerpt : message.excerpts) {
        result += "\n\n";
        if (!excerpt.label.empty()) {
            result += fmt::format("**{}**\n\n", line_of(excerpt.label, message.args, languages, Form::Line));
        }
        result += fenced(excerpt.text, excerpt.syntax);
    }
    return result;
}

std::string markdown_line(const Message& message, const Languages& languages) {
    return line_of(message.key, message.args, languages, Form::Line);
}

std::string plain(const Message& message, std::string_view language) {
    const Writer writer(message.args, language, Form::Plain);
    std::string result = writer.word(message.key);
    for (const Excerpt& excerpt : message.excerpts) {
        if (!excerpt.label.empty()) result += fmt::format("\n  {}:", writer.word(excerpt.label));
        std::string text = printable(excerpt.text);
        if (text.ends_with('\n')) text.pop_back();
        result += "\n    " + absl::StrReplaceAll(text, {{"\n", "\n    "}});
    }
    return result;
}

std::string plain_line(const Message& message, const Languages& languages) {
    return line_of(message.key, message.args, languages, Form::Plain);
}

}  // namespace docent::messages
