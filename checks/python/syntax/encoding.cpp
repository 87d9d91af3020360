#include "checks/python/syntax/encoding.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <iconv.h>
#include <re2/re2.h>

namespace docent::checks {

std::string declared_encoding(std::string_view bytes) {
    // On the first line, or on the second after a comment or a blank one.
    static const RE2 kCodingLine(
        R"(^(?:[ \t\f]*(?:#[^\n]*|\r)?\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+))", RE2::Latin1);
    std::string name;
    if (!RE2::PartialMatch(bytes, kCodingLine, &name)) return {};
    name = absl::StrReplaceAll(absl::AsciiStrToUpper(name), {{"_", "-"}});
    if (name == "UTF8" || name.starts_with("UTF-8")) return {};
    if (name.starts_with("LATIN-1") || name == "ISO-LATIN-1" || name == "LATIN") return "ISO-8859-1";
    return name;
}

std::optional<std::string> transcode(std::string_view bytes, const std::string& from, const std::string& to) {
    constexpr std::size_t kMostGrowth = 4;
    iconv_t converter = iconv_open(to.empty() ? "UTF-8" : to.c_str(), from.empty() ? "UTF-8" : from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string input(bytes);
    std::string output(input.size() * kMostGrowth, '\0');
    char* in = input.data();
    char* out = output.data();
    std::size_t in_left = input.size();
    std::size_t out_left = output.size();
    const std::size_t inexact = iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (inexact != 0) return std::nullopt;
    output.resize(output.size() - out_left);
    return output;
}

}  // namespace docent::checks
