#include "checks/typing/typing.hpp"

#include <algorithm>

#include "checks/tools/mypy/mypy.hpp"
#include "checks/typing/comparison.hpp"
#include "checks/typing/omissions.hpp"
#include "checks/typing/project_settings.hpp"

namespace docent::checks::typing {

using tools::Diagnoses;

/// The checker's answers, by the digest of the units it was given. Fixes touch nothing else that it reads.
struct Runs {
    std::map<std::string, Result<Diagnoses>> head;
    std::map<std::string, Result<Diagnoses>> base;
};

namespace {

using Needs = std::set<Need>;

/// One review's work with a type checker, from the choice of units to the facts.
class TypeCheck {
public:
    TypeCheck(const Change& change, const Subjects& subjects, const Runtime& runtime, Results& facts,
              Runs& runs)
        : change_(change),
          subjects_(subjects),
          checker_(tools::make_mypy(change, runtime, subjects.base, mypy_config_file(change.base->files()))),
          facts_(facts),
          runs_(runs) {}

    const Result<Diagnoses>& head() {
        const std::string key = digest_of(subjects_.head);
        if (!runs_.head.contains(key)) runs_.head.emplace(key, checker_->check_head(subjects_.head));
        return runs_.head.at(key);
    }

    /// Errors that nothing needs are dropped here, so that they cost no run of the base.
    void take(const Diagnoses& found, const Needs& needs) {
        for (const Unit& unit : subjects_.head) {
            if (!found.checked.contains(unit.path)) continue;
            Checked checked = restore(unit, found.checked.at(unit.path));
            const bool wants_bare = checked.bans_bare_generics || needs.contains(Need::BareGenerics);
            std::erase_if(checked.errors, [&](const Diagnostic& error) {
                return (error.is_about_ignore() && !needs.contains(Need::IgnoreComments)) ||
                       (error.kind == Diagnostic::Kind::BareGeneric && !wants_bare);
            });
            (unit.example ? facts_.examples[subjects_.blocks.at(unit.path)] : facts_.files[unit.path]) =
                std::move(checked);
        }
    }

    void compare_with_base() {
        if (!subjects_.code_changed) {
            for (Checked& checked : facts_.files | std::views::values) {
                for (Diagnostic& error : checked.errors) error.is_new = false;
            }
        } else if (base_may_excuse()) {
            const std::string key = digest_of(subjects_.base);
            if (!runs_.base.contains(key)) runs_.base.emplace(key, checker_->check_base());
            compare(runs_.base.at(key).value_or(Diagnoses{}));
        }
    }

private:
    [[nodiscard]] bool base_may_excuse() const {
        const auto has_errors = [](const auto& entry) { return !entry.second.errors.empty(); };
        const auto fails = [&](const Unit& unit) {
            if (!subjects_.blocks.contains(unit.path)) return false;
            const auto found = facts_.examples.find(subjects_.blocks.at(unit.path));
            return found != facts_.examples.end() && has_errors(*found);
        };
        return change_.mode == Mode::Review &&
               std::ranges::any_of(subjects_.base, std::not_fn(&Unit::example)) &&
               (std::ranges::any_of(facts_.files, has_errors) || std::ranges::any_of(subjects_.base, fails));
    }

    void compare(const Diagnoses& base) {
        std::vector<ErrorPair> pairs;
        std::map<std::string, std::vector<Diagnostic>> before;
        for (const Unit& unit : subjects_.base) {
            const bool known = base.checked.contains(unit.path);
            if (known) before[unit.path] = restore(unit, base.checked.at(unit.path)).errors;
            if (!subjects_.blocks.contains(unit.path)) continue;
            auto& errors = facts_.examples[subjects_.blocks.at(unit.path)].errors;
            mark_old_errors(errors, known ? before[unit.path] : errors);
        }
        pairs.reserve(subjects_.deleted.size() + change_.files.size());
        for (const auto& file : subjects_.deleted) pairs.push_back({&file, nullptr, before[file.base_path]});
        for (const ChangedFile& file : change_.files) {
            const auto checked = facts_.files.find(file.path);
            if (checked == facts_.files.end()) continue;
            auto& errors = checked->second.errors;
            if (file.base && !before.contains(file.base_path)) drop_unattributable(file, errors);
            pairs.push_back({&file, &errors, file.base ? before[file.base_path] : std::vector<Diagnostic>{}});
        }
        for (const ChangedFile& file : subjects_.callers) {
            auto& errors = facts_.files[file.path].errors;
            pairs.push_back({&file, &errors, before.contains(file.path) ? before[file.path] : errors});
        }
        mark_old_errors(pairs);
    }

    /// With no word from the base, only the lines that the change wrote are known to be its own.
    void drop_unattributable(const ChangedFile& file, std::vector<Diagnostic>& errors) {
        const auto is_unwritten = [&](const Diagnostic& error) { return !file.wrote(error.span.lines()); };
        if (std::erase_if(errors, is_unwritten) > 0)
            facts_.not_checked.push_back({file.path, {"typing.no_baseline"}});
    }

    const Change& change_;
    const Subjects& subjects_;
    std::unique_ptr<const tools::TypeChecker> checker_;
    Results& facts_;
    Runs& runs_;
};

void add_lints(Results& facts, const Change& change, const Needs& needs, const Runtime& runtime) {
    std::set<Lint::Kind> kinds;
    if (needs.contains(Need::LegacyForms)) kinds = {Lint::Kind::LegacyForm, Lint::Kind::LegacyImport};
    if (needs.contains(Need::TypeOnlyImports)) kinds.insert(Lint::Kind::TypeOnlyImport);
    // Each of these is about something imported.
    std::vector<const ChangedFile*> files;
    for (const ChangedFile& file : change.files) {
        const auto matters = [](const Import& import) { return import.module != "__future__"; };
        if (std::ranges::any_of(file.head->imports(), matters)) files.push_back(&file);
    }
    if (kinds.empty() || files.empty()) return;
    if (auto lints = tools::run_ruff(files, kinds, facts.oldest_minor, runtime)) {
        facts.lints = *std::move(lints);
    } else {
        facts.not_checked.push_back({"", lints.error().message});
    }
}

}  // namespace

Results run(const Change& change, const examples::Catalogue& catalogue, const Needs& needs,
            const Runtime& runtime, const Results* earlier) {
    Results facts{.oldest_minor = oldest_minor(change.base->layout(), runtime.pythons.project),
                  .guards_imports = needs.contains(Need::TypeOnlyImports)};
    const bool with_examples = needs.contains(Need::ExampleTypes);
    const Subjects subjects =
        choose_subjects(change, catalogue, with_examples, needs.contains(Need::CallerTypes));
    facts.callers = subjects.callers;
    if (subjects.code_changed) add_lints(facts, change, needs, runtime);
    if (subjects.head.empty() || !(needs.contains(Need::ModuleTypes) || with_examples)) return facts;

    if (earlier == nullptr) runtime.progress({"typing.progress"});
    auto runs = std::make_shared<Runs>(earlier != nullptr && earlier->runs ? *earlier->runs : Runs{});
    facts.runs = runs;
    TypeCheck check(change, subjects, runtime, facts, *runs);
    const Result<Diagnoses>& found = check.head();
    if (!found) {
        facts.not_checked.push_back({"", found.error().message});
        return facts;
    }
    facts.not_checked.append_range(omissions(change, catalogue, subjects, *found, runtime.request));
    check.take(*found, needs);
    check.compare_with_base();
    return facts;
}

}  // namespace docent::checks::typing
