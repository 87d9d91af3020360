#include "checks/project/description.hpp"

#include <absl/strings/str_join.h>

#include "checks/project/commands/documents.hpp"
#include "checks/project/habits.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/system/workspace/workspace.hpp"

namespace docent::checks {

namespace {

std::string shown_folder(const std::string& folder) {
    return folder.empty() ? "." : folder;
}

/// A detail with nothing to list is left out.
void add_detail(Lesson& lesson, const char* key, std::vector<std::string> items) {
    std::erase(items, "");
    if (!items.empty()) lesson.details.push_back({key, {{"items", absl::StrJoin(items, "\n")}}});
}

Lesson lesson_of(const Subproject& subproject, const Layout& layout) {
    Lesson lesson{{subproject.name.empty() ? "project.folder" : "project.distribution",
                   {{"folder", shown_folder(subproject.folder)},
                    {"name", subproject.name},
                    {"file", subproject.source}}}};
    for (const ImportRoot& root : layout.roots) {
        if (&layout.subproject_of(root.folder) != &subproject) continue;
        lesson.details.push_back({root.source.empty() ? "project.root" : "project.root_from",
                                  {{"folder", shown_folder(root.folder)}, {"file", root.source}}});
    }
    if (subproject.oldest_minor) {
        lesson.details.push_back(
            {"project.oldest",
             {{"minor", std::to_string(*subproject.oldest_minor)}, {"file", subproject.oldest_source}}});
    }
    if (const auto& names = subproject.dependencies) {
        lesson.details.push_back(
            {names->empty() ? "project.no_dependencies" : "project.dependencies",
             {{"items", absl::StrJoin(*names, "\n")}, {"file", subproject.dependencies_source}}});
    }
    return lesson;
}

Lesson lesson_of(const ToolRun& run, std::string_view tool) {
    constexpr std::array kKeys{"project.required", "project.configured", "project.advisory"};
    Lesson lesson{
        {kKeys.at(std::to_underlying(run.standing)), {{"tool", std::string(tool)}, {"file", run.source}}}};
    add_detail(lesson, "project.started_in", {run.folder});
    add_detail(lesson, "project.settings", {run.config});
    add_detail(lesson, "project.flags", run.flags);
    add_detail(lesson, "project.paths",
               {std::from_range, run.scope.paths() | std::views::transform(shown_folder)});
    add_detail(lesson, "project.matching", run.scope.required());
    add_detail(lesson, "project.left_out", run.scope.left_out());
    return lesson;
}

std::vector<Lesson> lessons_of(const Layout& layout, const Habits& habits) {
    std::vector<Lesson> lessons;
    lessons.reserve(layout.subprojects.size());
    for (const Subproject& subproject : layout.subprojects) lessons.push_back(lesson_of(subproject, layout));
    for (const CheckerRun& run : habits.checkers) {
        Lesson& lesson = lessons.emplace_back(lesson_of(run, name_of(run.tool)));
        if (run.isolated_with) lesson.details.push_back({"project.isolated"});
    }
    if (habits.checkers.empty()) lessons.push_back({{"project.no_checker"}});
    for (const ExampleRun& run : habits.runners) {
        Lesson& lesson = lessons.emplace_back(lesson_of(run, name_of(run.tool)));
        add_detail(lesson, "project.plugins", run.plugins);
        add_detail(lesson, "project.pages", run.pages);
        if (run.docstrings) lesson.details.push_back({"project.docstrings"});
        if (!run.docstrings && run.pages.empty()) lesson.details.push_back({"project.tests_only"});
    }
    if (habits.runners.empty()) lessons.push_back({{"project.no_runner"}});
    for (const NotChecked& file : habits.unreadable) lessons.push_back({file.reason, {}, true});
    return lessons;
}

}  // namespace

Result<std::vector<Lesson>> describe_project(const Settings& settings, const Host& host) {
    const auto workspace = open_workspace({.mode = Mode::Audit}, host, {});
    if (!workspace) return std::unexpected(workspace.error());
    const auto pythons = find_pythons(host);
    if (!pythons) return std::unexpected(pythons.error());

    std::vector<std::string> paths;
    for (const PathChange& path : workspace->changes) {
        if (is_python(path.path)) paths.push_back(path.path);
    }
    const Cache cache(host);
    Documents documents(workspace->head, *pythons, cache, {});
    const Layout layout = read_layout(documents, settings, paths);
    const Habits habits = read_habits(documents, layout);
    if (const auto& failure = documents.failure()) return std::unexpected(*failure);
    return lessons_of(layout, habits);
}

}  // namespace docent::checks
