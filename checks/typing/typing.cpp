#include "checks/typing/typing.hpp"

#include <algorithm>

#include "checks/project/file_roles.hpp"
#include "checks/typing/dependents.hpp"
#include "checks/typing/type_check.hpp"
#include "checks/typing/undeclared.hpp"

namespace docent::checks::typing {

namespace {

using Needs = std::set<Need>;

/// The oldest that ruff can target.
constexpr int kOldestKnown = 7;
/// For a project that does not say: old enough that no fix relies on the newest interpreters.
constexpr int kAssumedMinor = 10;
/// From here on, Python can evaluate `int | None` and `list[str]`.
constexpr int kMinorWithUnions = 10;

void add_lints(Results& results, const std::vector<const ChangedFile*>& files,
               const std::set<Lint::Kind>& kinds, int minor, const Runtime& runtime) {
    if (kinds.empty() || files.empty()) return;
    if (auto lints = tools::run_ruff(files, kinds, std::max(minor, kOldestKnown), runtime)) {
        for (const auto& [path, found] : *lints) results.lints[path].append_range(found);
    } else {
        results.not_checked.push_back({"", lints.error().message});
    }
}

void lint(Results& results, const Change& change, const Needs& needs, const Runtime& runtime) {
    std::set<Lint::Kind> kinds;
    if (needs.contains(Need::LegacyForms)) kinds = {Lint::Kind::LegacyForm, Lint::Kind::LegacyImport};
    if (needs.contains(Need::TypeOnlyImports)) kinds.insert(Lint::Kind::TypeOnlyImport);
    std::vector<const ChangedFile*> importing;
    std::map<int, std::vector<const ChangedFile*>> evaluating;  // by their oldest Python
    for (const ChangedFile& file : change.files) {
        const auto matters = [](const Import& import) { return import.module != "__future__"; };
        if (std::ranges::any_of(file.head->imports(), matters)) importing.push_back(&file);
        const int minor = promised_minor(change, file.path).value_or(kMinorWithUnions);
        if (needs.contains(Need::NewerSyntax) && minor < kMinorWithUnions &&
            is_shipped(*change.head, file.path) &&
            file.head->resolve("annotations") != "__future__.annotations")
            evaluating[minor].push_back(&file);
    }
    add_lints(results, importing, kinds, results.oldest_minor, runtime);
    for (const auto& [minor, files] : evaluating)
        add_lints(results, files, {Lint::Kind::NewerSyntax}, minor, runtime);
}

}  // namespace

std::optional<int> promised_minor(const Change& change, std::string_view path) {
    const auto now = change.head->layout().oldest_minor(path);
    return now ? std::max(now, change.base->layout().oldest_minor(path)) : now;
}

Results run(const Change& change, const examples::Catalogue& catalogue, const Needs& needs,
            const Runtime& runtime, const Results* earlier) {
    const Interpreter& python = runtime.pythons.project;
    int oldest = python.minor;
    for (const ChangedFile& file : change.files)
        oldest = std::min(oldest, change.base->layout().oldest_minor(file.path).value_or(kAssumedMinor));
    Results results{.oldest_minor = std::max(oldest, kOldestKnown),
                    .guards_imports = needs.contains(Need::TypeOnlyImports)};
    const Choice choice(change, python);
    const bool with_examples = needs.contains(Need::ExampleTypes);
    const Subjects subjects = choose_subjects(
        change, catalogue, with_examples,
        needs.contains(Need::CallerTypes) ? find_dependents(change, choice) : std::vector<std::string>{});
    if (subjects.code_changed) lint(results, change, needs, runtime);
    if (subjects.code_changed && needs.contains(Need::UndeclaredImports))
        find_undeclared(change, runtime, results);
    if (subjects.head.empty() || !(needs.contains(Need::ModuleTypes) || with_examples)) return results;

    if (earlier == nullptr) runtime.progress({"typing.progress"});
    auto runs = std::make_shared<Runs>(earlier != nullptr && earlier->runs ? *earlier->runs : Runs{});
    results.runs = runs;
    check_types({change, catalogue, subjects, needs, runtime, *runs}, choice, results);
    return results;
}

}  // namespace docent::checks::typing
