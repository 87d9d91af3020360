#include "checks/project/environments/resolution.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "checks/model/digest.hpp"

namespace docent::checks::environments {

namespace {

/// One package, and the ways to ask for it, from the most faithful on.
struct Want {
    struct Way {
        Requirement requirement;
        bool as_declared = true;  ///< It meets all that the project says of the package.
        bool as_required = true;  ///< It meets what the project's own code needs.
    };
    Requirement declared;
    std::vector<Way> ways;
    std::size_t at = 0;  ///< Past the last way, the package is left out.

    [[nodiscard]] bool kept() const { return at < ways.size(); }
    [[nodiscard]] const Requirement& asked() const { return ways.at(at).requirement; }
    /// Gives up the present limits, under whatever name.
    void loosen() {
        const Requirement before = asked();
        std::erase_if(ways, [&](const Way& way) { return way.requirement.name != before.name; });
        at = std::ranges::find(ways, before.text(), [](const Way& way) { return way.requirement.text(); }) -
             ways.begin() + 1;
    }
};

class Resolver {
public:
    Resolver(const Declaration& declaration, const Installer& installer, const Workshop& workshop, int minor)
        : declaration_(declaration), installer_(installer), workshop_(workshop), minor_(minor) {
        std::map<std::string, Texts> needed;
        for (const Requirement& each : declaration.requirements) {
            if (!std::ranges::contains(each.minors, minor)) continue;
            auto want =
                std::ranges::find(wants_, each.name, [](const Want& one) { return one.declared.name; });
            if (want == wants_.end()) want = wants_.insert(want, {.declared = {.name = each.name}});
            unite(want->declared.extras, each.extras);
            unite(want->declared.versions, each.versions);
            want->declared.required |= each.required;
            if (each.required) unite(needed[each.name], each.versions);
        }
        std::ranges::stable_partition(wants_, [](const Want& want) { return want.declared.required; });
        for (Want& want : wants_) add_ways(want, needed[want.declared.name]);
    }

    /// Whether this Python has everything that the project's own code needs, of what exists at all.
    Result<bool> suits() const {
        Resolver trial = *this;
        std::erase_if(trial.wants_, [](const Want& want) { return !want.declared.required; });
        if (trial.wants_.empty()) return installer_.has_python(minor_);
        return trial.settle().transform([&](const std::optional<Solution>& solution) {
            return solution && !trial.gave_up_a_need_ && installer_.has_python(minor_);
        });
    }

    /// Nothing if the Python itself cannot be had.
    Result<std::optional<Resolution>> resolve() {
        auto solution = settle();
        if (!solution || !*solution)
            return solution.transform([](auto&&) { return std::optional<Resolution>(); });
        // An explanation also names packages that were not at fault, so each gets one more chance.
        for (const auto& [index, before] : suspects_) {
            const Want after = std::exchange(wants_[index], before);
            const auto again = ask();
            if (!again) return std::unexpected(again.error());
            if (*again) *solution = **again;
            if (!*again) wants_[index] = after;
        }
        Resolution result{.solution = **solution};
        for (const Want& want : wants_) {
            if (!want.kept()) {
                (want.declared.required ? result.missing : result.left_out).push_back(want.declared.text());
                continue;
            }
            if (!want.ways[want.at].as_declared) result.replaced.push_back(want.declared.text());
            Versions& versions = result.solution.versions;
            versions[want.declared.name] = versions[distribution_name(want.asked().name)];
        }
        return result;
    }

private:
    static void unite(Texts& all, const Texts& more) {
        for (const std::string& text : more) {
            if (!std::ranges::contains(all, text)) all.push_back(text);
        }
    }

    void add_ways(Want& want, const Texts& needed) const {
        const Requirement& declared = want.declared;
        const auto add = [&](const Texts& versions, const Texts& extras, bool as_declared, bool as_required) {
            for (const std::string& name : installer_.names_for(declared.name)) {
                const Requirement way{.name = name, .extras = extras, .versions = versions};
                if (std::ranges::none_of(
                        want.ways, [&](const auto& old) { return old.requirement.text() == way.text(); }))
                    want.ways.push_back({way, as_declared, as_required});
            }
        };
        const auto locked = declaration_.locked.find(declared.name);
        if (!installer_.prefers_locked() && locked != declaration_.locked.end()) {
            // The locked version, or else the nearest before it in the same major series.
            Texts near = declared.versions;
            unite(near, {"<=" + locked->second, ">=" + locked->second.substr(0, locked->second.find('.'))});
            add(near, declared.extras, true, true);
        }
        add(declared.versions, declared.extras, true, true);
        add(needed, declared.extras, false, true);
        add({}, declared.extras, false, false);
        if (installer_.prefers_locked()) add({}, {}, false, needed.empty());
    }

    /// Each try takes seconds, and the next declaration will ask for the same missing packages.
    [[nodiscard]] std::string absence_key(const Requirement& asked) const {
        return digest({workshop_.packages, asked.text(), today()});
    }

    Result<std::expected<Solution, Conflict>> ask() {
        std::vector<Requirement> asked;
        for (Want& want : wants_) {
            while (want.kept() && workshop_.cache.find("absent", absence_key(want.asked()))) ++want.at;
            if (want.kept()) asked.push_back(want.asked());
        }
        return installer_.solve(minor_, asked, declaration_.locked);
    }

    Result<std::optional<Solution>> settle() {
        for (;;) {
            const auto answer = ask();
            if (!answer) return std::unexpected(answer.error());
            if (*answer) return **answer;
            if (!pass_over(answer->error().absent) && !give_way(answer->error().involved))
                return std::nullopt;
        }
    }

    bool pass_over(const Texts& absent) {
        bool any = false;
        for (Want& want : wants_) {
            if (!want.kept() || !std::ranges::contains(absent, want.asked().name)) continue;
            workshop_.cache.put("absent", absence_key(want.asked()), "");
            ++want.at;
            any = true;
        }
        return any;
    }

    /// Takes the step that loses least: a lock's version, then a limit, then a package; the least important
    /// first.
    bool give_way(const Texts& involved) {
        std::optional<std::pair<std::tuple<bool, bool, bool, bool>, std::size_t>> best;
        for (std::size_t index = 0; index < wants_.size(); ++index) {
            Want after = wants_[index];
            if (!after.kept()) continue;
            const bool unnamed = !std::ranges::contains(involved, after.asked().name);
            after.loosen();
            const Want::Way way = after.kept() ? after.ways[after.at] : Want::Way{{}, false, false};
            const std::tuple loss{unnamed, after.declared.required && !way.as_required, !after.kept(),
                                  !way.as_declared};
            if (!best || loss <= best->first) best = {loss, index};
        }
        if (!best) return false;
        const auto& [unnamed, a_need, whole, a_limit] = best->first;
        gave_up_a_need_ |= a_need;
        if (a_limit && (unnamed || std::ranges::count_if(wants_, [&](const Want& want) {
                                       return want.kept() &&
                                              std::ranges::contains(involved, want.asked().name);
                                   }) > 1)) {
            suspects_.try_emplace(best->second, wants_[best->second]);
        }
        wants_[best->second].loosen();
        return true;
    }

    const Declaration& declaration_;
    const Installer& installer_;
    const Workshop& workshop_;
    int minor_;
    std::vector<Want> wants_;
    std::map<std::size_t, Want>
        suspects_;  ///< Those that gave way for what may be another's fault, as they were.
    bool gave_up_a_need_ = false;
};

}  // namespace

Result<Resolution> resolve(const Declaration& declaration, const Installer& installer,
                           const Workshop& workshop) {
    // The first round takes only a Python that suits; the second, any that can be had.
    for (const bool choosy : {true, false}) {
        for (const int minor : declaration.minors) {
            Resolver resolver(declaration, installer, workshop, minor);
            const Result<bool> usable = choosy ? resolver.suits() : installer.has_python(minor);
            if (!usable) return std::unexpected(usable.error());
            if (!*usable) continue;
            auto resolution = resolver.resolve();
            if (!resolution) return std::unexpected(resolution.error());
            if (*resolution) return **std::move(resolution);
        }
    }
    return fail(Failure::Kind::Ours, "env.no-supported-python",
                {{"programs", fmt::format("python3.{}", fmt::join(declaration.minors, "\npython3."))}});
}

}  // namespace docent::checks::environments
