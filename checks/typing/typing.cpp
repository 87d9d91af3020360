#include "checks/typing/typing.hpp"

#include <algorithm>
#include <future>

#include "checks/project/file_roles.hpp"
#include "checks/python/semantic/evaluation.hpp"
#include "checks/typing/dependents.hpp"
#include "checks/typing/type_check.hpp"
#include "checks/typing/unchecked_code.hpp"
#include "checks/typing/undeclared.hpp"

namespace docent::checks::typing {

namespace {

using Needs = std::set<Need>;

/// The oldest that ruff can target.
constexpr int kOldestKnown = 7;
/// For a project that does not say: old enough that no fix relies on the newest interpreters.
constexpr int kAssumedMinor = 10;

void add_lints(Results& results, const std::vector<const ChangedFile*>& files,
               const std::set<Lint::Kind>& kinds, int minor, const Runtime& runtime) {
    if (kinds.empty() || files.empty()) return;
    if (auto lints = tools::run_ruff(files, kinds, std::max(minor, kOldestKnown), runtime)) {
        for (const auto& [path, found] : *lints) results.lints[path].append_range(found);
    } else {
        results.not_checked.push_back({"", lints.error().message});
    }
}

Results lint(const Change& change, const Needs& needs, int oldest, const Runtime& runtime) {
    using enum Lint::Kind;
    Results results;
    std::set<Lint::Kind> kinds;
    if (needs.contains(Need::LegacyForms)) kinds = {LegacyForm, LegacyImport};
    if (needs.contains(Need::TypeOnlyImports)) kinds.insert(TypeOnlyImport);
    std::vector<const ChangedFile*> importing;
    std::map<int, std::vector<const ChangedFile*>> evaluating;  // by their oldest Python
    for (const ChangedFile& file : change.files) {
        const auto matters = [](const Import& import) { return import.module != "__future__"; };
        if (std::ranges::any_of(file.head->imports(), matters)) importing.push_back(&file);
        const auto python = oldest_python(change, file.path);
        const int minor = python ? python->minor : semantic::kMinorWithLazyAnnotations - 1;
        if (needs.contains(Need::NewerSyntax) && minor < semantic::kMinorWithLazyAnnotations &&
            is_shipped(*change.head, file.path) && (python || !semantic::is_deferred(*file.head)))
            evaluating[minor].push_back(&file);
    }
    add_lints(results, importing, kinds, oldest, runtime);
    for (const auto& [minor, files] : evaluating)
        add_lints(results, files, {NewerAnnotation, NewerGrammar, EarlyName, GuardedName}, minor, runtime);
    return results;
}

}  // namespace

std::optional<fixes::OldestPython> oldest_python(const Change& change, std::string_view path) {
    const Layout& layout = change.head->layout();
    const auto now = layout.oldest_minor(path);
    if (!now) return std::nullopt;
    const Subproject& subproject = layout.subproject_of(path);
    const auto lists_it = [](const auto& names) { return std::ranges::contains(names, "typing-extensions"); };
    return fixes::OldestPython{.minor = *std::max(now, change.base->layout().oldest_minor(path)),
                               .has_backport = subproject.dependencies &&
                                               lists_it(*subproject.dependencies) &&
                                               !lists_it(subproject.backports)};
}

Results run(const Change& change, const examples::Catalogue& catalogue, const Needs& needs,
            const Runtime& runtime, const Results* earlier) {
    const Interpreter& python = runtime.pythons.project;
    int oldest = python.minor;
    for (const ChangedFile& file : change.files)
        oldest = std::min(oldest, change.base->layout().oldest_minor(file.path).value_or(kAssumedMinor));
    Results results{.oldest_minor = std::max(oldest, kOldestKnown),
                    .evaluates_annotations = python.minor < semantic::kMinorWithLazyAnnotations,
                    .guards_imports = needs.contains(Need::TypeOnlyImports)};
    const Choice choice(change, python);
    const bool with_examples = needs.contains(Need::ExampleTypes);
    const auto dependents =
        needs.contains(Need::CallerTypes) ? find_dependents(change, choice) : std::vector<std::string>{};
    const Subjects subjects = choose_subjects(change, catalogue, with_examples, dependents);
    const bool is_idle = dependents.empty() &&
                         std::ranges::none_of(catalogue.blocks, &examples::Block::edited) &&
                         edits_only_unchecked_code(change, choice);
    auto linting = std::async(std::launch::async, [&, minor = results.oldest_minor] {
        return subjects.code_changed ? lint(change, needs, minor, runtime) : Results{};
    });
    if (subjects.code_changed && needs.contains(Need::UndeclaredImports))
        find_undeclared(change, runtime, results);
    if (!subjects.head.empty() && !is_idle && (needs.contains(Need::ModuleTypes) || with_examples)) {
        if (earlier == nullptr) runtime.progress({"typing.progress"});
        auto runs = std::make_shared<Runs>(earlier != nullptr && earlier->runs ? *earlier->runs : Runs{});
        results.runs = runs;
        check_types({change, catalogue, subjects, needs, runtime, *runs}, choice, results);
    }
    Results linted = linting.get();
    results.lints = std::move(linted.lints);
    results.not_checked.append_range(linted.not_checked);
    return results;
}

}  // namespace docent::checks::typing
