#include "checks/tools/type_checker/diagnostic.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

namespace docent::checks::tools {

bool cites(std::string_view said, std::string_view name) {
    return RE2::PartialMatch(said, fmt::format(R"(("|`([\w.]+\.)?){}["`])", RE2::QuoteMeta(name)));
}

bool Diagnostic::involves(std::string_view word) const {
    return RE2::PartialMatch(message, fmt::format(R"((?i)\b{}\b)", word));
}

std::string Diagnostic::text() const {
    return fmt::format("{}  [{}]", message, code);
}

std::string Diagnostic::gist() const {
    static const RE2 kLine(R"( on line \d+|@\d+)");
    std::string words = text();
    RE2::GlobalReplace(&words, kLine, "");
    return words;
}

std::string Diagnostic::pattern() const {
    static const RE2 kName(R"(\b(to|of|for|variable|argument|Argument|parameter|function) ["`][\w.]+["`])");
    std::string words = gist();
    RE2::GlobalReplace(&words, kName, R"(\1)");
    // A function that lacks some of its annotations breaks the same setting as one that lacks all.
    static const RE2 kLack("missing a (return )?type annotation( for one or more \\w+)?");
    RE2::Replace(&words, kLack, "missing a type annotation");
    return words;
}

}  // namespace docent::checks::tools
