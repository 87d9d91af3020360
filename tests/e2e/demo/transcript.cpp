#include "tests/e2e/demo/transcript.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

namespace docent::testing {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kFaint = "2";
constexpr std::string_view kRed = "31";
constexpr std::string_view kGreen = "32";
constexpr std::string_view kCyan = "36";

std::string as_shown(std::string_view markdown) {
    std::string text(markdown);
    RE2::GlobalReplace(&text, R"(<!--.*?-->|</?(details|summary|sub)>|\*\*)", "");
    RE2::GlobalReplace(&text, R"(\n{3,})", "\n\n");
    return std::string(absl::StripAsciiWhitespace(text));
}

}  // namespace

std::string Transcript::styled(std::string_view style, std::string_view text) const {
    return colour_ ? fmt::format("\x1B[{}m{}\x1B[0m", style, text) : std::string(text);
}

void Transcript::step(std::string_view what_happens) {
    out_ << '\n' << styled(kBold, fmt::format("== {}", what_happens)) << '\n' << std::flush;
}

void Transcript::post(std::string_view heading, std::string_view markdown) {
    out_ << "\n  " << styled(kCyan, heading) << '\n';
    body(markdown);
}

void Transcript::line_comment(const LineComment& comment, std::string_view source) {
    out_ << "\n  " << styled(kCyan, fmt::format("docent, on {}:{}", comment.path, comment.first_line))
         << '\n';
    const std::vector<std::string_view> lines = absl::StrSplit(source, '\n');
    for (int line = comment.first_line; line <= comment.last_line; ++line) {
        out_ << styled(kFaint, fmt::format("  {:>3} {}", line, lines.at(line - 1))) << '\n';
    }
    body(comment.body);
}

void Transcript::check(const Thread& pull) {
    const CheckRun run = pull.check();
    out_ << fmt::format("\n  {} {} ({})\n", styled(kCyan, "Check run:"),
                        styled(run.conclusion == "success" ? kGreen : kRed, run.conclusion), run.title);
    if (!pull.labels.empty())
        out_ << fmt::format("  {} {}\n", styled(kCyan, "Labels:"), fmt::join(pull.labels, ", "));
}

void Transcript::body(std::string_view markdown) {
    const std::string text = as_shown(markdown);
    bool in_suggestion = false;
    for (const std::string_view line : absl::StrSplit(text, '\n')) {
        const bool fence = line.starts_with("```");
        if (fence) in_suggestion = line.ends_with("suggestion");
        out_ << styled(kFaint, "  │ ")
             << (fence || in_suggestion ? styled(fence ? kFaint : kGreen, line) : line) << '\n';
    }
}

}  // namespace docent::testing
