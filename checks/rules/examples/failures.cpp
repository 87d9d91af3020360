// Examples that fail when they run: wrong-output, example-raises and seed-misuse.
#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/examples/names.hpp"
#include "checks/examples/prober.hpp"
#include "checks/rules/examples/checks.hpp"

namespace docent::checks::rules {

using examples::Statement;
using examples::Step;
using examples::Stop;

namespace {

bool has_address(std::string_view output) {
    static const RE2 address(R"(\bat 0x[0-9a-fA-F]{6,})");
    return RE2::PartialMatch(output, address);
}

Remark mismatch_remark(const Example& example, const Statement& statement, const Step& step,
                       std::string key) {
    Message message{std::move(key), {{"name", example.file.symbol(*example.block.owner)}}};
    if (statement.shows_output())
        message.excerpts.push_back(excerpt("examples.label.shown", example.block.shown_text(statement)));
    if (!step.got->empty()) message.excerpts.push_back(excerpt("examples.label.real", *step.got));
    Remark remark = example.remark(statement.first, statement.end, std::move(message));
    remark.preexisting = step.preexisting;
    return remark;
}

const char* mismatch_key(const Example& example, const Statement& statement, const Step& step) {
    if (step.preexisting) return "wrong_output.preexisting";
    if (!example.block.edited) return "wrong_output.code_changed";
    if (step.got_exception) return "wrong_output.other_exception";
    if (example.block.shown_text(statement).contains("Traceback (")) return "wrong_output.no_exception";
    if (step.got->empty()) return "wrong_output.nothing";
    if (has_address(*step.got)) return "wrong_output.address";
    return statement.shows_output() ? "wrong_output.differs" : "wrong_output.unshown";
}

Excerpt traceback_of(const examples::Exception& error) {
    std::string text;
    for (const examples::Frame& frame : error.frames) {
        text += fmt::format("File \"{}\", line {}, in {}\n", frame.path, frame.line, frame.function);
    }
    return excerpt("examples.label.traceback", text + error.text);
}

Message stop_message(const Example& example, const Stop& stop) {
    Message message{.args = {{"name", example.file.symbol(*example.block.owner)}, {"detail", stop.detail}}};
    switch (stop.kind) {
        case Stop::Kind::Raised:
            message.key = stop.preexisting       ? "example_raises.preexisting"
                          : example.block.edited ? "example_raises.exception"
                                                 : "example_raises.code_changed";
            message.args["type"] = stop.error.type;
            message.excerpts = {traceback_of(stop.error)};
            break;
        case Stop::Kind::Timeout:
            message.key = "example_raises.timeout";
            message.args["seconds"] = std::to_string(timeout_of(example.block, example.conventions()));
            break;
        case Stop::Kind::Crash:
            message.key = "example_raises.crash";
            break;
        case Stop::Kind::Flood:
            message.key = "example_raises.flood";
            break;
        case Stop::Kind::Malformed:
            message.key = "example_raises.malformed";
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

}  // namespace

void wrong_output(const Example& example, Remarks& remarks) {
    for (const auto& [statement, step] : std::views::zip(example.block.statements, example.run.steps)) {
        if (!step.got) continue;
        Remark remark = mismatch_remark(example, statement, step, mismatch_key(example, statement, step));
        const bool shows_exception = example.block.shown_text(statement).contains("Traceback (");
        if (example.block.edited && !step.varies && !shows_exception) {
            remark.proposal = propose({example.show_output(statement, statement.end, *step.got)});
        }
        remarks.push_back(std::move(remark));
    }
}

void example_raises(const Example& example, Remarks& remarks) {
    const examples::Block& block = example.block;
    const std::optional<Stop>& stop = example.run.stop;
    const bool unparsable =
        block.edited && block.code && block.code->error() && block.code->error()->at.line > 0;
    const bool stopped_by_syntax =
        stop && (stop->kind == Stop::Kind::Malformed || stop->error.kinds.contains("SyntaxError"));
    if (stop && !(unparsable && stopped_by_syntax && block.dialect == Dialect::Xdoctest)) {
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
    }
}

Remarks broken_imports(const Facts& facts) {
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
    return remarks;
}

void seed_misuse(const Example& example, Remarks& remarks) {
    const examples::Block& block = example.block;
    for (const auto& [statement, step] : std::views::zip(block.statements, example.run.steps)) {
        if (!step.got || !step.varies || !statement.shows_output() || has_address(*step.got)) continue;
        remarks.push_back(mismatch_remark(example, statement, step, "seed_misuse.varies"));
    }
    if (example.run.seed_is_needless) {
        const Statement& seeding =
            block.statements[block.statement_at(examples::seeds_in(*block.code).front()->span.begin)];
        remarks.push_back(example.remark(seeding.first, seeding.output, {"seed_misuse.needless"}));
        remarks.back().severity = Severity::Note;
    }
}

}  // namespace docent::checks::rules
