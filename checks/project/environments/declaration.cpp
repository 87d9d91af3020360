#include "checks/project/environments/declaration.hpp"

#include <algorithm>

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "checks/model/digest.hpp"
#include "checks/project/environments/wishes.hpp"
#include "checks/project/habits.hpp"

namespace docent::checks::environments {

namespace {

/// Tools for releasing, formatting and editing, which no example and no checker imports.
bool is_beside_the_point(const Requirement& requirement) {
    static const RE2 kTool(
        "pre-commit|prek|tox(-.*)?|twine|build|wheel|pip-tools|uv|hatch|poetry|cibuildwheel|bump.*|asv|"
        "codecov|"
        "coveralls|ruff|black|blackdoc|isort|flake8.*|pylint|hacking|bandit|codespell|sphinx-autobuild|"
        "pytest-watch(er)?|jupyter|jupyterlab|jupyterlite.*|notebook|(c-|cxx-|fortran-)?compilers?|cmake|"
        "ninja");
    return !requirement.required && RE2::FullMatch(requirement.name, kTool);
}

/// The project runs these, whether or not a file that docent reads lists them.
void add_runners(Wishes& wishes, const Habits& habits) {
    for (const ExampleRun& run : habits.runners) {
        if (run.tool != ExampleRun::Tool::Doctest)
            wishes.packages.push_back({std::string(name_of(run.tool))});
    }
}

/// The one that its developers use, else the newest that it is tested on; then older ones; then newer ones.
std::vector<int> best_first(std::vector<int> minors, const Wishes& wishes) {
    int best = wishes.tested_minors.empty() ? minors.front() : std::ranges::max(wishes.tested_minors);
    if (std::ranges::contains(minors, wishes.usual_minor)) best = wishes.usual_minor;
    std::ranges::sort(minors, {}, [&](int minor) { return std::pair(minor > best, std::abs(minor - best)); });
    return minors;
}

/// A range that no Python of docent's meets is passed over.
Result<std::vector<int>> supported_minors(const Wishes& wishes, const RequirementReader& reader) {
    return reader.read(wishes.pythons).transform([&](const auto& ranges) {
        std::vector<int> minors = reader.minors();
        for (const std::optional<Requirement>& range : ranges) {
            std::vector<int> both = minors;
            std::erase_if(both,
                          [&](int minor) { return !range || !std::ranges::contains(range->minors, minor); });
            if (!both.empty()) minors = std::move(both);
        }
        return best_first(std::move(minors), wishes);
    });
}

/// A line may hold a password, and is to be shown.
std::string fit_to_show(std::string line) {
    static const RE2 kPassword(R"(//[^/\s]*@)");
    static const RE2 kLong(R"(^(.{120}).+)");
    RE2::GlobalReplace(&line, kPassword, "//");
    std::ranges::replace(line, '\n', ' ');
    RE2::Replace(&line, kLong, R"(\1…)");
    return line;
}

}  // namespace

std::string Declaration::key() const {
    std::string text = fmt::format("{} {}", minors, locked);
    for (const Requirement& each : requirements)
        text += fmt::format("\n{} {} {}", each.text(), each.minors, each.required);
    return digest({text});
}

Result<Declaration> read_declaration(Documents& documents, const Layout& layout, const Texts& paths,
                                     const RequirementReader& reader, bool conda) {
    Wishes wishes = read_wishes(documents, layout, paths);
    if (conda || std::ranges::none_of(wishes.packages, &Wish::required)) {
        for (std::string& text : wishes.conda_packages) wishes.packages.push_back({std::move(text)});
    }
    add_runners(wishes, read_habits(documents, layout));
    if (documents.failure()) return std::unexpected(*documents.failure());
    if (wishes.packages.size() > kMaxRequirements)
        return fail(Failure::Kind::Ours, "env.too-many", {{"limit", std::to_string(kMaxRequirements)}});

    auto minors = supported_minors(wishes, reader);
    if (!minors) return std::unexpected(minors.error());
    auto parsed = reader.read({std::from_range, wishes.packages | std::views::transform(&Wish::text)});
    if (!parsed) return std::unexpected(parsed.error());

    Declaration declared{.minors = *minors, .locked = wishes.locked, .refused = wishes.ignored};
    for (auto&& [wish, requirement] : std::views::zip(wishes.packages, *parsed)) {
        if (!requirement) {
            declared.refused.push_back(wish.text);
            continue;
        }
        requirement->required = wish.required;
        const bool ours = std::ranges::contains(layout.subprojects, requirement->name, &Subproject::name);
        if (ours) declared.locked.erase(requirement->name);
        if (ours != wish.own || requirement->name == "python" || is_beside_the_point(*requirement)) continue;
        // A public package of the same name would be a stranger's.
        if (!ours && wishes.elsewhere.contains(requirement->name)) {
            declared.refused.push_back(requirement->name);
        } else {
            declared.requirements.push_back(*std::move(requirement));
        }
    }
    std::ranges::transform(declared.refused, declared.refused.begin(), fit_to_show);
    std::ranges::sort(declared.refused);
    declared.refused.erase(std::ranges::unique(declared.refused).begin(), declared.refused.end());
    return declared;
}

}  // namespace docent::checks::environments
