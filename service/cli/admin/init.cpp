#include "service/cli/admin/init.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/ranges.h>

#include "checks/project/description.hpp"
#include "checks/project/environments/automatic.hpp"
#include "checks/system/disk/files.hpp"
#include "service/cli/admin/doctor.hpp"
#include "service/cli/admin/terminal.hpp"
#include "service/cli/review/local_run.hpp"
#include "service/config/repository.hpp"

namespace docent::cli {

namespace {

using checks::Lesson;
using checks::environments::Declaration;
using checks::environments::Requirement;

constexpr std::string_view kWorkflowPath = ".github/workflows/docent.yml";

Lesson environment_lesson(const Declaration& declared) {
    const auto required = std::ranges::count_if(declared.requirements, &Requirement::required);
    Lesson lesson{{declared.requirements.empty() ? "init.no-requirements" : "init.environment",
                   {{"minor", std::to_string(declared.minors.front())},
                    {"required", std::to_string(required)},
                    {"optional", std::to_string(std::ssize(declared.requirements) - required)}}}};
    lesson.is_warning = !declared.refused.empty();
    if (lesson.is_warning)
        lesson.details.push_back(
            {"env.refused", {{"packages", fmt::format("{}", fmt::join(declared.refused, "\n"))}}});
    return lesson;
}

std::string config_text(const Declaration& declared) {
    return fmt::format("# {}\nlanguages: {}\n{}", worded({"init.config-comment"}),
                       terminal_language() == "zh" ? "[zh, en]" : "[en]",
                       declared.requirements.empty() ? "" : "environment: auto\n");
}

std::string workflow_text() {
    return fmt::format(R"(name: docent
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  docent:
    runs-on: ubuntu-24.04
    steps:
      - uses: {}@v{}
)",
                       DOCENT_REPOSITORY, DOCENT_VERSION);
}

/// Never replaces a file.
Lesson file_lesson(const std::filesystem::path& top, std::string_view path, bool wanted,
                   const std::string& text, const char* absent_key) {
    const std::map<std::string, std::string> args{{"path", std::string(path)}};
    if (std::filesystem::exists(std::filesystem::symlink_status(top / path))) return {{"init.kept", args}};
    if (!wanted) return {{absent_key, args}, {}, true};
    checks::disk::write_file(top / path, text);
    Lesson lesson{{"init.written", args}};
    if (text.contains("uses: OWNER/")) lesson.details.push_back({"init.no-owner"});
    return lesson;
}

int initialise(const Arguments& arguments) {
    const auto lessons = prepare(arguments).and_then([&](const LocalRun& run) {
        return checks::disk::guarded([&]() -> checks::Result<std::vector<Lesson>> {
            auto all = checks::describe_project(run.request.settings, run.host);
            if (!all) return all;
            return checks::environments::declaration_in_checkout(run.request.settings, run.host)
                .transform([&](const Declaration& declared) {
                    all->push_back(environment_lesson(declared));
                    all->push_back(file_lesson(run.host.repository, config::kRepositoryConfigPath,
                                               arguments.has("--write-config"), config_text(declared),
                                               "init.no-config"));
                    all->push_back(file_lesson(run.host.repository, kWorkflowPath,
                                               arguments.has("--write-workflow"), workflow_text(),
                                               "init.no-workflow"));
                    return *all;
                });
        });
    });
    if (!lessons) return print_failure(lessons.error());
    print_lessons(*lessons);
    std::cout << '\n';
    tell({"init.next"});
    return kExitOk;
}

}  // namespace

Subcommand init_subcommand() {
    return {.name = "init",
            .help = "usage.init",
            .options = {{"--repo", "usage.repo"},
                        {"--write-config", "usage.init.write-config", Option::Takes::Nothing},
                        {"--write-workflow", "usage.init.write-workflow", Option::Takes::Nothing}},
            .run = initialise};
}

}  // namespace docent::cli
