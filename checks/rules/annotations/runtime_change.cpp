// Code that changed along with annotations or examples, which was most likely an accident.
#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/rules/annotations/code_diff.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"
#include "checks/rules/annotations/runtime_shape.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// A change that alters the code of more definitions than this, and of more than a third as many as it
/// annotates or documents, means to.
constexpr int kAccidents = 2;
constexpr std::size_t kExcerptLines = 12;

/// What a whole change does, counted in definitions.
struct Survey {
    int polished = 0;               // Got annotations or examples.
    int altered = 0;                // Had their code changed, or were added.
    std::vector<Remark> breakages;  // Mistakes in any change.
    std::vector<Remark> others;

    [[nodiscard]] bool is_polish() const {
        return altered <= polished && altered <= std::max(kAccidents, polished / 3);
    }
};

std::string_view docstring_text(const Definition& definition) {
    return definition.docstring == nullptr ? "" : definition.docstring->value();
}

std::string annotations_text(const Definition& definition) {
    std::string text;
    if (definition.is_function()) {
        for (const Node* annotation : annotations_of(definition)) text += shape(*annotation);
    }
    for (const Node* statement : definition.node->children(Field::Body)) {
        if (statement->is(Ast::AnnAssign)) text += shape(*statement->child(Field::Annotation));
    }
    return text;
}

/// An edit to a type or an example counts only where the code beside it stayed: otherwise it follows the
/// code.
bool is_polished(const ChangedFile& file, const Definition& before, const Definition& after, bool same_code) {
    const std::string_view old_text = docstring_text(before);
    const std::string_view new_text = docstring_text(after);
    const bool converted =
        old_text.contains("code-block") && !old_text.contains(">>>") && new_text.contains(">>>");
    if (converted || (after.is_function() && gained_annotations(file, after))) return true;
    return same_code && (annotations_text(before) != annotations_text(after) ||
                         (old_text != new_text && new_text.contains(">>>")));
}

std::string marked(std::string_view code, std::string_view sign) {
    std::vector<std::string_view> lines = absl::StrSplit(code, '\n', absl::SkipWhitespace());
    lines.resize(std::min(lines.size(), kExcerptLines));
    std::string text;
    for (const std::string_view line : lines) absl::StrAppend(&text, sign, line, "\n");
    return text;
}

Remark remark_on(const ChangedFile& file, const Alteration& alteration) {
    Remark remark{.path = file.path, .lines = alteration.lines, .subject = alteration.dropped_default};
    if (alteration.restore) remark.proposal = Proposal{.splices = {*alteration.restore}};
    if (!alteration.dropped_default.empty()) {
        remark.message = {.key = "annotations.dropped_default",
                          .args = {{"name", alteration.dropped_default}, {"value", alteration.before}}};
        return remark;
    }
    remark.subject = marked(alteration.before, "- ") + marked(alteration.after, "+ ");
    remark.message = {
        .key = "annotations.code_changed",
        .excerpts = {{.label = "annotations.code_change", .text = remark.subject, .syntax = "diff"}}};
    return remark;
}

/// The base's version. Overloads added above a function take its key, so it is then the last of its name.
const Definition* earlier_version(const ChangedFile& file, const Definition& after) {
    if (after.has_decorator("overload")) return nullptr;
    if (!after.is_function() || is_getter(after) || is_setter(after) || !is_overloaded(*file.head, after))
        return file.before(after);
    const auto found = std::ranges::find_last(file.base->definitions(), after.name, &Definition::name);
    return found.empty() ? nullptr : &found.front();
}

bool imports_at_run_time(const Module& module, std::string_view name) {
    return std::ranges::any_of(module.imports(), [&](const Import& import) {
        return import.bound == name && !under_type_checking(*import.statement);
    });
}

/// An import that was moved under `TYPE_CHECKING`, though code that runs still needs it.
std::optional<Remark> hidden_import(const ChangedFile& file, const Import& import) {
    const Module& module = *file.head;
    const Node& statement = *import.statement;
    const auto runs = [](const Node* use) { return !in_annotation(*use) && !under_type_checking(*use); };
    if (!is_type_checking_block(*statement.parent) || !file.wrote(import.alias->span.lines()) ||
        imports_at_run_time(module, import.bound) || !imports_at_run_time(*file.base, import.bound) ||
        rebinds(module.root(), import.bound) || module.find(import.bound) != nullptr ||
        std::ranges::none_of(mentions(module.root(), import.bound), runs)) {
        return std::nullopt;
    }
    Remark remark{.path = file.path,
                  .lines = import.alias->span.lines(),
                  .subject = import.bound,
                  .message = {.key = "annotations.hidden_import", .args = {{"name", import.bound}}}};
    if (statement.nodes.size() == 1 && statement.parent->children(Field::Body).size() > 1) {
        const Position above{statement.parent->span.begin.line, 0};
        remark.proposal =
            Proposal{.splices = {{{above, above}, absl::StrCat(module.source(statement), "\n\n")},
                                 {whole_lines(statement.span.lines()), ""}}};
    }
    return remark;
}

void survey_file(const ChangedFile& file, Survey& survey) {
    if (file.is_stub()) {
        ++survey.polished;
        return;
    }
    if (file.base == nullptr) {
        survey.altered +=
            static_cast<int>(running_statements(*file.head, file.head->root(), Field::Body).size());
        return;
    }
    for (const Import& import : file.head->imports()) {
        if (auto remark = hidden_import(file, import)) survey.breakages.push_back(std::move(*remark));
    }
    for (const Definition& after : file.head->definitions()) {
        const Definition* before = earlier_version(file, after);
        const bool is_touched =
            after.parent == nullptr || file.touched({after.lines.first - 1, after.lines.last + 1});
        if (before == nullptr || !is_touched || !before->node->is(after.node->kind) ||
            under_type_checking(*after.node))
            continue;
        const std::vector<Alteration> found = alterations(file, *before, after);
        const bool only_defaults =
            std::ranges::none_of(found, [](const Alteration& one) { return one.dropped_default.empty(); });
        const bool retyped = annotations_text(*before) != annotations_text(after);
        survey.polished += is_polished(file, *before, after, only_defaults) ? 1 : 0;
        survey.altered += only_defaults ? 0 : after.is_function() ? 1 : static_cast<int>(found.size());
        for (const Alteration& alteration : found) {
            (only_defaults && retyped ? survey.breakages : survey.others)
                .push_back(remark_on(file, alteration));
        }
    }
}

std::vector<Remark> check_runtime_change(const Facts& facts) {
    const Change& change = facts.change;
    if (change.mode != Mode::Review) return {};
    Survey survey;
    for (const ChangedFile& file : change.files) survey_file(file, survey);
    for (const PathChange& path : change.paths) {
        if (!path.path.empty() || path.base_path.ends_with(".pyi")) continue;
        ++survey.altered;
        survey.others.push_back(
            {.path = path.base_path,
             .message = {.key = "annotations.file_deleted", .args = {{"path", path.base_path}}}});
    }
    const bool by_accident = survey.polished > 0 && survey.is_polish();
    if (values_of(change.settings.preset).strict && by_accident) {
        survey.breakages.append_range(survey.others);
    } else if (change.settings.goal != Goal::None) {
        // A campaign asks for no change of code. One that is too large for an accident is only pointed out.
        for (Remark& remark : survey.others) {
            if (is_test_file(remark.path)) continue;
            if (!by_accident) {
                remark.severity = Severity::Note;
                remark.proposal.reset();
            }
            survey.breakages.push_back(std::move(remark));
        }
    }
    return std::move(survey.breakages);
}

}  // namespace

Rule runtime_change() {
    return {.name = "runtime-change",
            .in_default_preset = true,
            .severity = Severity::Error,
            .check = check_runtime_change,
            .outranks = {"type-error"}};
}

}  // namespace docent::checks::rules::annotations
