// example-raises: an example, or the import of its module, does not reach its end.
#include <algorithm>

#include <re2/re2.h>

#include "checks/examples/plan.hpp"
#include "checks/rules/examples/breakages.hpp"

namespace docent::checks::rules {

using examples::Statement;
using examples::Stop;

namespace {

Message stop_message(const Example& example, const Stop& stop) {
    Message message{.args = {{"name", example.name()}, {"detail", stop.detail}}};
    switch (stop.kind) {
        case Stop::Kind::Raised:
            message.key = stop.preexisting       ? "example_raises.preexisting"
                          : example.block.edited ? "example_raises.exception"
                          : example.block.from.kind == examples::Source::Kind::Page
                              ? "example_raises.page_changed"
                              : "example_raises.code_changed";
            message.args["type"] = stop.error.type;
            message.excerpts = {traceback_of(stop.error)};
            break;
        case Stop::Kind::Timeout:
            message.key = "example_raises.timeout";
            message.args["seconds"] = std::to_string(timeout_of(example.block));
            break;
        case Stop::Kind::Crash:
            message.key = "example_raises.crash";
            break;
        case Stop::Kind::Memory:
            message.key = "example_raises.memory";
            break;
        case Stop::Kind::Flood:
            message.key = "example_raises.flood";
            break;
        case Stop::Kind::Malformed:
            message.key = example.block.directive("REQUIRES") != nullptr && !example.manners().extended_syntax
                              ? "example_raises.requires"
                              : "example_raises.malformed";
            break;
    }
    return message;
}

Remark statement_remark(const Example& example, std::size_t line, Message message) {
    const Statement& statement = example.block.statements[example.block.statement_at(line)];
    return example.remark(statement.first, std::max(statement.output, line + 1), std::move(message));
}

/// The line that the change wrote nearest to where the import failed.
std::pair<std::string, int> place_of(const examples::BrokenImport& broken, const Change& change) {
    std::optional<std::pair<std::string, int>> place;
    for (const examples::Frame& frame : std::views::reverse(broken.stop.error.frames)) {
        const ChangedFile* file = change.find(frame.path);
        if (file == nullptr || frame.line < 1 || frame.line > file->head->text().line_count()) continue;
        if (file->wrote({frame.line, frame.line})) return {frame.path, frame.line};
        if (!place) place = {frame.path, frame.line};
    }
    if (place) return *place;
    const std::vector<Hunk>& hunks = change.find(broken.path)->hunks;
    return {broken.path, hunks.empty() ? 1 : std::max(1, hunks.front().head_first)};
}

void check_example_raises(const Example& example, Remarks& remarks) {
    const examples::Block& block = example.block;
    const std::optional<Stop>& stop = example.run.stop;
    const bool unparsable =
        block.edited && block.code && block.code->error() && block.code->error()->at.line > 0;
    const bool stopped_by_syntax =
        stop && (stop->kind == Stop::Kind::Malformed || stop->error.kinds.contains("SyntaxError"));
    if (stop && !(unparsable && stopped_by_syntax && example.manners().parses_whole)) {
        remarks.push_back(statement_remark(example, stop->line, stop_message(example, *stop)));
        remarks.back().preexisting = stop->preexisting;
    } else if (unparsable) {
        const SyntaxError& error = *block.code->error();
        const std::size_t line = block.line_at(error.at);
        // The standard library reads each statement alone, so one that ran is sound.
        if (example.run.steps[block.statement_at(line)].ran) return;
        static const RE2 line_number(R"( \(?(?:detected at|on) line \d+\)?)");
        std::string detail = error.message;
        RE2::GlobalReplace(&detail, line_number, "");
        remarks.push_back(statement_remark(example, line, {"example_raises.syntax", {{"detail", detail}}}));
        // The project's own run skips it, and so passes.
        if (!stop && !example.strict() && example.conventions().by_project)
            remarks.back().severity = Severity::Note;
    }
}

Remarks raising_examples_and_imports(const Facts& facts) {
    Remarks remarks;
    for (const examples::BrokenImport& broken : facts.examples.broken_imports) {
        const auto [path, line] = place_of(broken, facts.change);
        const auto is_here = [&](const Remark& other) {
            return other.path == path && other.lines.first == line;
        };
        if (std::ranges::any_of(remarks, is_here)) continue;
        const bool raised = broken.stop.kind == Stop::Kind::Raised;
        Message message{raised ? "example_raises.import" : "example_raises.import_ends",
                        {{"module", facts.change.find(broken.path)->module.dotted}}};
        if (raised) message.excerpts = {traceback_of(broken.stop.error)};
        remarks.push_back(
            {.path = path, .lines = {line, line}, .subject = "import", .message = std::move(message)});
    }
    remarks.append_range(on_all_that_ran<check_example_raises>(facts));
    remarks.append_range(breakage_remarks(facts, Symptom::Stops));
    return remarks;
}

}  // namespace

Rule example_raises() {
    return {.name = "example-raises",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = raising_examples_and_imports,
            .outranks = {"example-fails-mypy", "type-error"}};
}

}  // namespace docent::checks::rules
