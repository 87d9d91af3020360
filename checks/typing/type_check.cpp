#include "checks/typing/type_check.hpp"

#include <algorithm>

#include "checks/model/preset.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/typing/comparison.hpp"
#include "checks/typing/generated_stubs.hpp"
#include "checks/typing/omissions.hpp"

namespace docent::checks::typing {

namespace {

using tools::Assignment;
using tools::Diagnoses;

/// One checker's run on its share of the units.
class Pass {
public:
    Pass(const Review& review, const Assignment& work, bool stands_in)
        : review_(review),
          change_(review.change),
          subjects_(review.subjects),
          work_(work),
          stands_in_(stands_in) {}

    [[nodiscard]] const Result<Diagnoses>& head() const {
        return ask(review_.runs.head, work_.head, &tools::TypeChecker::check_head);
    }

    [[nodiscard]] Results results(const Diagnoses& found) && {
        results_.not_checked =
            omissions(change_, review_.catalogue, subjects_, found, review_.runtime.request);
        for (const Unit& unit : work_.head.units) {
            if (found.checked.contains(unit.path)) take(unit, found);
        }
        if (!subjects_.code_changed) {
            for (Checked& checked : results_.files | std::views::values) {
                for (Diagnostic& error : checked.errors) error.is_new = false;
            }
        } else if (base_may_excuse()) {
            compare(
                ask(review_.runs.base, work_.base, &tools::TypeChecker::check_base).value_or(Diagnoses{}));
        }
        for (const ChangedFile& file : change_.files) tolerate_unseen(file);
        return std::move(results_);
    }

private:
    [[nodiscard]] const Result<Diagnoses>& ask(
        std::map<std::string, Result<Diagnoses>>& known, const tools::Version& version,
        Result<Diagnoses> (tools::TypeChecker::*check)(const Assignment&) const) const {
        const std::string key = tools::digest_of(work_.run, work_.runtime.pythons) + digest_of(version.units);
        if (!known.contains(key)) known.emplace(key, (checker_of(work_.run.tool).*check)(work_));
        return known.at(key);
    }

    [[nodiscard]] Scrutiny scrutiny_of(const Unit& unit, const Diagnoses& found) const {
        if (found.checked.at(unit.path).scrutiny == Scrutiny::Excluded && !unit.example)
            return Scrutiny::Excluded;
        if (!found.unusable_plugins.empty()) return Scrutiny::Impaired;
        if (stands_in_ && (unit.covered || unit.example || values_of(change_.settings.preset).strict))
            return Scrutiny::StandIn;
        return unit.covered && found.settings_apply ? Scrutiny::Binding : Scrutiny::Advisory;
    }

    /// Errors that nothing needs are dropped here, so that they cost no run of the base.
    void take(const Unit& unit, const Diagnoses& found) {
        Checked checked = restore(unit, found.checked.at(unit.path));
        checked.scrutiny = scrutiny_of(unit, found);
        const bool wants_bare = checked.bans_bare_generics || review_.needs.contains(Need::BareGenerics);
        std::erase_if(checked.errors, [&](const Diagnostic& error) {
            if (error.kind == Diagnostic::Kind::UnusedIgnore && checked.bans_unused_ignores) return false;
            return (error.is_about_ignore() && !review_.needs.contains(Need::IgnoreComments)) ||
                   (error.kind == Diagnostic::Kind::BareGeneric && !wants_bare);
        });
        (unit.example ? results_.examples[subjects_.blocks.at(unit.path)] : results_.files[unit.path]) =
            std::move(checked);
    }

    /// Null for a unit of the base that is no example, or whose example was not checked at the head.
    [[nodiscard]] Checked* example_of(const Unit& unit) {
        const auto block = subjects_.blocks.find(unit.path);
        if (block == subjects_.blocks.end() || !results_.examples.contains(block->second)) return nullptr;
        return &results_.examples.at(block->second);
    }

    [[nodiscard]] bool base_may_excuse() {
        const auto has_errors = [](const auto& entry) { return !entry.second.errors.empty(); };
        const auto fails = [&](const Unit& unit) {
            return example_of(unit) != nullptr && !example_of(unit)->errors.empty();
        };
        const auto matters = [&](const Unit& unit) {
            return !unit.example || subjects_.blocks.contains(unit.path);
        };
        return change_.mode == Mode::Review && std::ranges::any_of(work_.base.units, matters) &&
               (std::ranges::any_of(results_.files, has_errors) ||
                std::ranges::any_of(work_.base.units, fails));
    }

    void compare(const Diagnoses& base) {
        std::map<std::string, std::vector<Diagnostic>> before;
        for (const Unit& unit : work_.base.units) {
            const bool known = base.checked.contains(unit.path);
            if (known) before[unit.path] = restore(unit, base.checked.at(unit.path)).errors;
            // The text of these is the same in both versions.
            Checked* same = !unit.text && results_.files.contains(unit.path) ? &results_.files.at(unit.path)
                                                                             : example_of(unit);
            if (same != nullptr) mark_old_errors(same->errors, known ? before[unit.path] : same->errors);
        }
        std::vector<ErrorPair> pairs;
        pairs.reserve(subjects_.deleted.size() + change_.files.size());
        for (const auto& file : subjects_.deleted) pairs.push_back({&file, nullptr, before[file.base_path]});
        for (const ChangedFile& file : change_.files) {
            const auto checked = results_.files.find(file.path);
            if (checked == results_.files.end()) continue;
            auto& errors = checked->second.errors;
            if (file.base && !before.contains(file.base_path)) drop_unattributable(file, errors);
            pairs.push_back({&file, &errors, file.base ? before[file.base_path] : std::vector<Diagnostic>{}});
        }
        mark_old_errors(pairs);
        mark_tolerated(before);
    }

    /// The project's own run passes at the base. Whatever this one finds there comes of another version,
    /// other packages or settings that docent did not learn, and so may the same complaint elsewhere.
    void mark_tolerated(const std::map<std::string, std::vector<Diagnostic>>& before) {
        if (change_.settings.typing.checker != "auto") return;
        std::set<std::string> patterns;
        for (const Unit& unit : work_.base.units) {
            if (!unit.covered || !before.contains(unit.path)) continue;
            for (const Diagnostic& error : before.at(unit.path)) {
                if (!error.is_about_ignore()) patterns.insert(error.pattern());
            }
        }
        for (Checked& checked : results_.files | std::views::values) {
            for (Diagnostic& error : checked.errors)
                error.tolerated = error.is_new && patterns.contains(error.pattern());
        }
    }

    /// To the project's own run, all that comes of a package that it goes without is `Any`.
    void tolerate_unseen(const ChangedFile& file) {
        const auto checked = results_.files.find(file.path);
        if (checked == results_.files.end() || change_.settings.typing.checker != "auto") return;
        for (const Import& import : file.head->imports()) {
            if (!work_.run.goes_without.contains(distribution_name(semantic::first_part(import.module))))
                continue;
            for (Diagnostic& error : checked->second.errors) {
                const Definition& around = file.head->definition_at(error.span.begin.line);
                const LineRange lines = around.is_function() ? around.lines : error.span.lines();
                error.tolerated |=
                    error.is_new &&
                    std::ranges::any_of(semantic::mentions(*around.node, import.bound),
                                        [&](const Node* use) { return lines.overlaps(use->span.lines()); });
            }
        }
    }

    /// With no word from the base, only the lines that the change wrote are known to be its own.
    void drop_unattributable(const ChangedFile& file, std::vector<Diagnostic>& errors) {
        const auto is_unwritten = [&](const Diagnostic& error) { return !file.wrote(error.span.lines()); };
        if (std::erase_if(errors, is_unwritten) > 0)
            results_.not_checked.push_back(
                {file.path, {"typing.no_baseline", {{"tool", std::string(name_of(work_.run.tool))}}}});
    }

    const Review& review_;
    const Change& change_;
    const Subjects& subjects_;
    const Assignment& work_;
    bool stands_in_;
    Results results_;
};

/// Where several checkers bind a file, the first that objects to a line speaks for them all.
void merge(Results& all, Results part) {
    all.not_checked.append_range(part.not_checked);
    all.examples.merge(part.examples);
    all.files.merge(part.files);
    for (auto& [path, checked] : part.files) {
        Checked& kept = all.files.at(path);
        if (checked.scrutiny > kept.scrutiny) std::swap(kept, checked);
        if (checked.scrutiny < kept.scrutiny) continue;
        std::set<int> lines;
        for (const Diagnostic& error : kept.errors) {
            if (error.is_new) lines.insert(error.span.begin.line);
        }
        std::erase_if(checked.errors, [&](const Diagnostic& error) {
            return !error.is_new || lines.contains(error.span.begin.line);
        });
        kept.errors.append_range(checked.errors);
        kept.opaque_imports.append_range(checked.opaque_imports);
        kept.bans_bare_generics |= checked.bans_bare_generics;
    }
}

/// Gives pyright what mypy crashed on. Returns whether it answered.
bool stand_in(const Review& review, const Assignment& crashed, const Result<Diagnoses>& found,
              Results& results) {
    const auto is_lost = [&](const Unit& unit) { return !found || found->failed.contains(unit.path); };
    const bool is_crash = found ? !found->failed.empty() : found.error().message.key == "typing.crashed";
    if (!is_crash || crashed.run.tool != CheckerRun::Tool::Mypy) return false;
    CheckerRun run;
    run.tool = CheckerRun::Tool::Pyright;
    run.flags = {"--skipunannotated"};
    Assignment work{run, review.runtime, crashed.base, crashed.head};
    std::erase_if(work.head.units, std::not_fn(is_lost));
    Pass pass(review, work, true);
    const Result<Diagnoses>& answer = pass.head();
    if (!answer) return false;
    const Message& crash = found ? found->failed.begin()->second : found.error().message;
    results.not_checked.push_back({"", {"typing.stood_in", crash.args}});
    merge(results, std::move(pass).results(*answer));
    return true;
}

void run_checker(const Review& review, const Assignment& work, Results& results) {
    Pass pass(review, work, false);
    Result<Diagnoses> found = pass.head();
    const bool answered = stand_in(review, work, found, results);
    if (found) {
        if (answered) found->failed.clear();
        merge(results, std::move(pass).results(*found));
    } else if (!answered) {
        results.not_checked.push_back({"", found.error().message});
    }
}

std::vector<Assignment> assign(const Review& review, const Choice& choice) {
    const Subjects& subjects = review.subjects;
    const auto version_of = [&](const Project& project) {
        return tools::Version{with_generated_stubs(project, review.runtime.pythons.project),
                              project.import_roots()};
    };
    const tools::Version base = version_of(*review.change.base);
    const tools::Version head = version_of(*review.change.head);
    std::vector<Assignment> works;
    const auto add = [&](Unit unit, tools::Version Assignment::* version) {
        const std::string home =
            subjects.homes.contains(unit.path) ? subjects.homes.at(unit.path) : unit.path;
        if (!choice.admits(home)) return;
        // A checker reads a stub in place of its module.
        auto runs =
            unit.example || unit.behind_stub ? std::vector<const CheckerRun*>{} : choice.binding(home);
        unit.covered = !runs.empty();
        if (!unit.covered && !unit.text && !choice.binding(home).empty()) return;
        if (!unit.covered) runs = {&choice.adviser(home)};
        for (const CheckerRun* run : runs) {
            auto work = std::ranges::find(works, run, [](const Assignment& each) { return &each.run; });
            ((work != works.end() ? *work : works.emplace_back(*run, review.runtime, base, head)).*version)
                .units.push_back(unit);
        }
    };
    for (const Unit& unit : subjects.head) add(unit, &Assignment::head);
    for (const Unit& unit : subjects.base) add(unit, &Assignment::base);
    // A run of the base is what leaves a cache, which should hold what the head needs too.
    for (Assignment& work : works) work.base.units.push_back(importing_unit(subjects.imports));
    return works;
}

/// Keeps the unchanged files that have a new error. Only those are worth parsing.
void load_callers(const Review& review, Results& results) {
    const Project& project = *review.change.head;
    std::vector<Text> texts;
    std::erase_if(results.files, [&](const auto& entry) {
        const auto& [path, checked] = entry;
        if (review.change.find(path) != nullptr) return false;
        if (std::ranges::none_of(checked.errors, &Diagnostic::is_new)) return true;
        texts.push_back(read_source(project.files(), path).value_or(Text{}));
        results.callers.push_back({path, path, project.module_name(path)});
        return false;
    });
    const auto modules = review.runtime.parser.parse(std::move(texts));
    if (!modules) {
        results.not_checked.push_back({"", modules.error().message});
        for (const ChangedFile& file : std::exchange(results.callers, {})) results.files.erase(file.path);
        return;
    }
    for (auto&& [file, module] : std::views::zip(results.callers, *modules)) file.head = file.base = module;
}

}  // namespace

void check_types(const Review& review, const Choice& choice, Results& results) {
    for (const Assignment& work : assign(review, choice)) {
        if (!work.head.units.empty()) run_checker(review, work, results);
    }
    load_callers(review, results);
}

}  // namespace docent::checks::typing
