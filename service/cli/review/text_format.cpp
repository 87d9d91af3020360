#include "service/cli/review/text_format.hpp"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/python/syntax/text.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

namespace {

using checks::Finding;
using checks::Severity;

constexpr int kMaxExcerptLines = 12;

enum class Ink { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33 };

class Printer {
public:
    explicit Printer(const TextStyle& style) : style_(style) {}

    void finding(const Finding& finding, const checks::Text& source) {
        const Ink ink = finding.severity == Severity::Error ? Ink::Red : Ink::Yellow;
        out_ +=
            fmt::format("{} {}\n", paint(Ink::Bold, fmt::format("{}:{}:", finding.path, finding.lines.first)),
                        paint(ink, fmt::format("{} [{}]", checks::name_of(finding.severity), finding.rule)));
        const int last =
            std::min({finding.lines.last, finding.lines.first + kMaxExcerptLines - 1, source.line_count()});
        for (int line = finding.lines.first; line <= last; ++line) {
            out_ += fmt::format("{} {}\n", paint(Ink::Dim, fmt::format("{:>6} |", line)),
                                printable(source.line(line)));
        }
        out_ += "  " + absl::StrReplaceAll(words(finding.message), {{"\n", "\n  "}}) + "\n";
        if (finding.fix) fix(*finding.fix);
        out_ += '\n';
    }

    void aside(const std::string& heading_key, std::string_view place, const checks::Message& message) {
        out_ += fmt::format("{} {}{}{}\n", paint(Ink::Yellow, words({heading_key}) + ":"), printable(place),
                            place.empty() ? "" : ": ", words(message));
    }

    void sentence(const checks::Message& message) { out_ += words(message) + "\n"; }

    [[nodiscard]] const std::string& text() const { return out_; }

private:
    /// A file may hold escape sequences, which a terminal would obey.
    static std::string printable(std::string_view text) {
        static const RE2 kControl(R"([^\PC\t])");
        std::string clean(text);
        RE2::GlobalReplace(&clean, kControl, "?");
        return clean;
    }

    [[nodiscard]] std::string paint(Ink ink, std::string_view text) const {
        return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", std::to_underlying(ink), printable(text))
                             : printable(text);
    }

    [[nodiscard]] std::string words(const checks::Message& message) const {
        return messages::plain(message, style_.language);
    }

    void diff_side(Ink ink, char sign, std::string_view lines) {
        if (lines.empty()) return;
        for (const std::string_view line : absl::StrSplit(lines.substr(0, lines.size() - 1), '\n')) {
            out_ += paint(ink, fmt::format("       {} {}", sign, line)) + "\n";
        }
    }

    void fix(const checks::Fix& fix) {
        for (const checks::Edit& edit : fix.edits) {
            out_ += "  " + words({"cli.fix_at", {{"line", std::to_string(edit.lines.first)}}}) + "\n";
            diff_side(Ink::Red, '-', edit.original);
            diff_side(Ink::Green, '+', edit.replacement);
        }
    }

    const TextStyle& style_;
    std::string out_;
};

void summarise(const checks::Report& report, Printer& printer) {
    const auto errors = std::ranges::count(report.findings, Severity::Error, &Finding::severity);
    const auto fixable =
        std::ranges::count_if(report.findings, [](const Finding& each) { return each.fix.has_value(); });
    for (const auto& [capability, count] : report.examples.skipped_for) {
        printer.sentence({"cli.skipped_for", {{"capability", capability}, {"count", std::to_string(count)}}});
    }
    for (const checks::Message& remark : report.environment.remarks) printer.sentence(remark);
    for (const std::string& tools : report.examples.stood_in_for)
        printer.sentence({"examples.stood_in", {{"tools", tools}}});
    if (std::cmp_greater(report.preexisting_total, report.preexisting.size()))
        printer.sentence(
            {"examples.preexisting_total", {{"count", std::to_string(report.preexisting_total)}}});
    printer.sentence({"cli.summary",
                      {{"errors", std::to_string(errors)},
                       {"notes", std::to_string(std::ssize(report.findings) - errors)},
                       {"fixable", std::to_string(fixable)},
                       {"passed", std::to_string(report.examples.passed)},
                       {"failed", std::to_string(report.examples.failed)},
                       {"skipped", std::to_string(report.examples.skipped)}}});
}

}  // namespace

std::string format_text(const checks::Report& report, const TextStyle& style, const SourceReader& read) {
    Printer printer(style);
    const auto same_file = [](const Finding& one, const Finding& other) { return one.path == other.path; };
    for (const auto findings : report.findings | std::views::chunk_by(same_file)) {
        const auto source =
            checks::Text::decode(read(findings.front().path).value_or("")).value_or(checks::Text());
        for (const Finding& finding : findings) printer.finding(finding, source);
    }
    for (const Finding& old : report.preexisting) {
        printer.aside("cli.preexisting", fmt::format("{}:{}", old.path, old.lines.first),
                      {old.message.key, old.message.args});
    }
    for (const auto& [path, reason] : report.not_checked) printer.aside("cli.not_checked", path, reason);
    summarise(report, printer);
    return printer.text();
}

}  // namespace docent::cli
