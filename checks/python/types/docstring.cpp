#include "checks/python/types/docstring.hpp"

#include <algorithm>
#include <span>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/python/semantic/words.hpp"

namespace docent::checks::evidence {
namespace {

struct Line {
    std::size_t indent = 0;
    std::string_view text;
};
using Lines = std::span<const Line>;

struct Section {
    std::string title;  // In lower case; empty for text under no heading.
    bool underlined = false;
    std::vector<Line> lines;
};

std::vector<Line> filled_lines(std::string_view text) {
    std::vector<Line> lines;
    for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
        lines.push_back({line.find_first_not_of(" \t"), absl::StripAsciiWhitespace(line)});
    }
    // The first line follows the quotes, so its indentation says nothing, unless it is a heading.
    if (lines.size() > 1 && lines.front().indent == 0 && !lines.front().text.ends_with(':')) {
        lines.front().indent = std::ranges::min(Lines(lines).subspan(1), {}, &Line::indent).indent;
    }
    return lines;
}

std::vector<Section> sections(const std::vector<Line>& lines) {
    static const RE2 heading(
        "(?i)(args|arguments|parameters|params|keyword arg(?:ument)?s|returns?|yields?|raises|examples?|"
        "attributes|see also|references):(.*)");
    std::vector<Section> found(1);
    std::size_t indent = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        std::string title;
        std::string_view rest;
        if (i + 1 < lines.size() && lines[i + 1].text.starts_with("---")) {
            found.push_back({.title = absl::AsciiStrToLower(lines[i++].text), .underlined = true});
        } else if (RE2::FullMatch(lines[i].text, heading, &title, &rest)) {
            found.push_back({.title = absl::AsciiStrToLower(title)});
            indent = lines[i].indent;
            if (!rest.empty()) found.back().lines.push_back({indent, absl::StripAsciiWhitespace(rest)});
        } else {
            const Section& open = found.back();
            if (!open.title.empty() && !open.underlined && lines[i].indent <= indent) found.emplace_back();
            found.back().lines.push_back(lines[i]);
        }
    }
    return found;
}

/// Each line that is indented no more than the first, with the lines below it.
std::vector<Lines> entries(Lines lines) {
    std::vector<Lines> found;
    while (!lines.empty()) {
        std::size_t length = 1;
        while (length < lines.size() && lines[length].indent > lines.front().indent) ++length;
        found.push_back(lines.first(length));
        lines = lines.subspan(length);
    }
    return found;
}

std::vector<DocumentedName> keys_in(Lines lines) {
    static const RE2 key(R"((?:[-*+]\s+)?[`'"*]*(\w+)[`'"*]*\s*\(([^()]+)\)\s*(?:[:,-].*)?)");
    std::vector<DocumentedName> keys;
    for (const Line& line : lines) {
        if (DocumentedName found; RE2::FullMatch(line.text, key, &found.name, &found.type))
            keys.push_back(found);
    }
    return keys;
}

void read_parameters(const Section& section, Docstring& into) {
    static const RE2 google(R"(\**(\w+)\s*(?:\((.*?)\))?\s*:.*)");
    static const RE2 numpy(R"(\**(\w+(?:, *\w+)*)\s*:\s*(.*))");
    for (const Lines entry : entries(section.lines)) {
        std::string names;
        std::string type;
        if (!RE2::FullMatch(entry.front().text, section.underlined ? numpy : google, &names, &type)) continue;
        for (const std::string_view name : absl::StrSplit(names, absl::ByAnyChar(", "), absl::SkipEmpty())) {
            into.parameters.push_back({std::string(name), type, keys_in(entry.subspan(1))});
        }
    }
}

void read_result(const Section& section, Docstring& into) {
    static const RE2 numpy(R"((?:\w+\s*:\s+)?(.*))");
    static const RE2 google_named(R"(\w+\s*\((.*?)\)\s*:.*)");
    static const RE2 google(R"(((?:\[.*?\]|[^:,.\[]|\.\w)+)(?:[:,.].*)?)");
    if (section.lines.empty()) return;
    into.result.keys = keys_in(Lines(section.lines).subspan(1));
    const auto described = entries(section.lines);
    const std::string_view first = section.lines.front().text;
    if (section.underlined) {
        if (described.size() == 1) RE2::FullMatch(first, numpy, &into.result.type);
        return;
    }
    // A description may run on without indenting, but a second `name:` is a second result.
    static const RE2 another(R"([\w\[\]., ]{1,30}?(?:\(.*\))?\s*:.*)");
    if (std::ranges::any_of(std::span(described).subspan(1),
                            [](Lines entry) { return RE2::FullMatch(entry.front().text, another); })) {
        return;
    }
    if (!RE2::FullMatch(first, google_named, &into.result.type))
        RE2::FullMatch(first, google, &into.result.type);
}

void read_sphinx_field(Lines entry, Docstring& into) {
    static const RE2 inline_type(R"(:param\s+(.+)\s+(\w+)\s*:(?:\s.*)?)");
    static const RE2 separate_type(R"(:type\s+(\w+)\s*:\s*(.*))");
    static const RE2 result_type(R"(:rtype\s*:\s*(.*))");
    const std::string_view text = entry.front().text;
    DocumentedName found;
    if (RE2::FullMatch(text, separate_type, &found.name, &found.type) ||
        RE2::FullMatch(text.substr(0, text.find(':', 1) + 1), inline_type, &found.type, &found.name)) {
        into.parameters.push_back(found);
    }
    RE2::FullMatch(text, result_type, &into.result.type);
}

}  // namespace

const DocumentedName* Docstring::parameter(std::string_view name) const {
    const auto found = std::ranges::find(parameters, name, &DocumentedName::name);
    return found == parameters.end() ? nullptr : &*found;
}

Docstring read_docstring(std::string_view text) {
    const std::string plain = absl::StrReplaceAll(text, {{"：", ": "}, {"（", "("}, {"）", ")"}});
    Docstring docstring;
    for (const Section& section : sections(filled_lines(plain))) {
        if (section.title.starts_with("example")) continue;
        if (one_of(section.title, {"args", "arguments", "parameters", "params", "other parameters"}) ||
            section.title.starts_with("keyword")) {
            read_parameters(section, docstring);
        } else if (section.title.starts_with("return")) {
            read_result(section, docstring);
        } else {
            for (const Lines entry : entries(section.lines)) read_sphinx_field(entry, docstring);
            docstring.keys.append_range(keys_in(section.lines));
        }
        for (const Line& line : section.lines) {
            if (line.text.starts_with(">>>")) break;
            absl::StrAppend(&docstring.prose, line.text, "\n");
        }
    }
    return docstring;
}

bool has_word(std::string_view text, std::string_view word) {
    const auto continues = [&](std::size_t at) {
        return at < text.size() && (absl::ascii_isalnum(text[at]) || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        if ((at == 0 || !continues(at - 1)) && !continues(at + word.size())) return true;
    }
    return false;
}

}  // namespace docent::checks::evidence
