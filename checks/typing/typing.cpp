#include "checks/typing/typing.hpp"

#include <algorithm>

#include "checks/typing/batches.hpp"
#include "checks/typing/comparison.hpp"
#include "checks/typing/mypy.hpp"
#include "checks/typing/omissions.hpp"
#include "checks/typing/project_settings.hpp"
#include "checks/typing/ruff.hpp"

namespace docent::checks::typing {

/// mypy's answers, by the digest of the units it was given. Fixes touch nothing else that it reads.
struct Runs {
    std::map<std::string, Result<Verdict>> head;
    std::map<std::string, Result<Verdict>> base;
};

namespace {

using Rules = std::set<std::string>;

bool wants_any(const Rules& rules, std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&](const char* name) { return rules.contains(name); });
}

/// One review's work with mypy, from the choice of units to the facts.
class TypeCheck {
public:
    TypeCheck(const Change& change, const Subjects& subjects, const Runtime& runtime, Facts& facts,
              Runs& runs)
        : change_(change),
          subjects_(subjects),
          mypy_(change, runtime, subjects.base, subjects.imports),
          facts_(facts),
          runs_(runs) {}

    const Result<Verdict>& head() {
        const std::string key = digest_of(subjects_.head);
        if (!runs_.head.contains(key)) runs_.head.emplace(key, mypy_.check_head(subjects_.head));
        return runs_.head.at(key);
    }

    /// Errors that no enabled rule reads are dropped here, so that they cost no run of the base.
    void take(const Verdict& verdict, const Rules& rules) {
        for (const Unit& unit : subjects_.head) {
            if (!verdict.checked.contains(unit.path)) continue;
            Checked checked = unit.restore(verdict.checked.at(unit.path));
            const bool wants_bare = checked.bans_bare_generics || rules.contains("bare-generic");
            std::erase_if(checked.errors, [&](const Diagnostic& error) {
                return (error.is_about_ignore() && !rules.contains("type-ignore-misuse")) ||
                       (error.is_bare_generic() && !wants_bare);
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
            if (!runs_.base.contains(key)) runs_.base.emplace(key, mypy_.check_base());
            compare(runs_.base.at(key).value_or(Verdict{}));
        }
    }

private:
    [[nodiscard]] bool base_may_excuse() const {
        const auto has_errors = [](const auto& entry) { return !entry.second.errors.empty(); };
        const auto fails = [&](const Unit& unit) {
            const auto found =
                unit.example ? facts_.examples.find(subjects_.blocks.at(unit.path)) : facts_.examples.end();
            return found != facts_.examples.end() && has_errors(*found);
        };
        return change_.mode == Mode::Review && !subjects_.base.empty() &&
               (std::ranges::any_of(facts_.files, has_errors) || std::ranges::any_of(subjects_.base, fails));
    }

    void compare(const Verdict& base) {
        std::vector<ErrorPair> pairs;
        std::map<std::string, std::vector<Diagnostic>> before;
        for (const Unit& unit : subjects_.base) {
            const bool known = base.checked.contains(unit.path);
            if (known) before[unit.path] = unit.restore(base.checked.at(unit.path)).errors;
            if (!unit.example) continue;
            auto& errors = facts_.examples[subjects_.blocks.at(unit.path)].errors;
            mark_old_errors(errors, known ? before[unit.path] : errors);
        }
        pairs.reserve(subjects_.deleted.size() + change_.files.size());
        for (const ChangedFile& file : subjects_.deleted) {
            pairs.push_back({&file, nullptr, before[file.base_path]});
        }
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
    Mypy mypy_;
    Facts& facts_;
    Runs& runs_;
};

void add_lints(Facts& facts, const Change& change, const Rules& rules, const Runtime& runtime) {
    std::vector<std::string> codes;
    if (rules.contains("legacy-typing-form")) codes.insert(codes.end(), {"UP006", "UP007", "UP035", "UP045"});
    if (rules.contains("type-only-at-runtime")) codes.insert(codes.end(), {"TC001", "TC002", "TC003"});
    // Each of these rules is about something imported.
    std::vector<const ChangedFile*> files;
    for (const ChangedFile& file : change.files) {
        const auto matters = [](const Import& import) { return import.module != "__future__"; };
        if (std::ranges::any_of(file.head->imports(), matters)) files.push_back(&file);
    }
    if (codes.empty() || files.empty()) return;
    if (auto lints = run_ruff(files, codes, facts.oldest_minor, runtime)) {
        facts.lints = *std::move(lints);
    } else {
        facts.not_checked.push_back({"", lints.error().message});
    }
}

}  // namespace

Facts run(const Change& change, const examples::Catalogue& catalogue, const Rules& rules,
          const Runtime& runtime, const Facts* earlier) {
    Facts facts{.oldest_minor = oldest_minor(change.base->layout(), runtime.pythons.project),
                .guards_imports = rules.contains("type-only-at-runtime")};
    const bool with_examples = wants_any(rules, {"example-fails-mypy", "type-ignore-misuse"});
    const Subjects subjects = choose_subjects(change, catalogue, with_examples, rules.contains("type-error"));
    facts.callers = subjects.callers;
    if (subjects.code_changed) add_lints(facts, change, rules, runtime);
    const bool with_modules =
        wants_any(rules, {"type-error", "generic-arity", "invalid-annotation", "bare-generic"});
    if (subjects.head.empty() || !(with_modules || with_examples)) return facts;

    if (earlier == nullptr) runtime.progress({"typing.progress"});
    auto runs = std::make_shared<Runs>(earlier != nullptr && earlier->runs ? *earlier->runs : Runs{});
    facts.runs = runs;
    TypeCheck check(change, subjects, runtime, facts, *runs);
    const Result<Verdict>& verdict = check.head();
    if (!verdict) {
        facts.not_checked.push_back({"", verdict.error().message});
        return facts;
    }
    facts.not_checked.append_range(omissions(change, catalogue, subjects, *verdict, runtime.request));
    check.take(*verdict, rules);
    check.compare_with_base();
    return facts;
}

}  // namespace docent::checks::typing
