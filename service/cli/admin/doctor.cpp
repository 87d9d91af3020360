#include "service/cli/admin/doctor.hpp"

#include <iostream>

#include <fmt/format.h>

#include "checks/project/description.hpp"
#include "service/cli/admin/terminal.hpp"
#include "service/cli/review/local_run.hpp"
#include "service/operations/doctor/diagnosis.hpp"

namespace docent::cli {

namespace {

using operations::Health;

/// Prints each part as soon as it is known, since some take seconds.
class Checkup {
public:
    void show(const operations::Diagnoses& diagnoses) {
        static const std::map<Health, std::string_view> marks{
            {Health::Good, "ok"}, {Health::Warning, "WARN"}, {Health::Broken, "FAIL"}};
        for (const operations::Diagnosis& diagnosis : diagnoses) {
            ++counts_[diagnosis.health];
            std::cout << fmt::format("{:<6}{}\n", marks.at(diagnosis.health), worded(diagnosis.message));
        }
        std::cout.flush();
    }

    void show(const std::vector<checks::Lesson>& lessons) {
        for (const checks::Lesson& lesson : lessons) {
            show(operations::Diagnoses{{lesson.is_warning ? Health::Warning : Health::Good, lesson.message}});
            for (const checks::Message& detail : lesson.details)
                std::cout << "        " << worded(detail) << '\n';
        }
    }

    [[nodiscard]] int conclude() {
        std::cout << '\n';
        tell({.key = "doctor.summary",
              .args = {{"failures", std::to_string(counts_[Health::Broken])},
                       {"warnings", std::to_string(counts_[Health::Warning])}}});
        return counts_[Health::Broken] == 0 ? kExitOk : kExitFailed;
    }

private:
    std::map<Health, int> counts_;
};

int examine_repository(const Arguments& arguments) {
    const auto lessons = prepare(arguments).and_then(
        [](const LocalRun& run) { return checks::describe_project(run.request.settings, run.host); });
    if (!lessons) return print_failure(lessons.error());
    Checkup checkup;
    checkup.show(*lessons);
    return checkup.conclude();
}

int examine_runner() {
    Checkup checkup;
    const auto settings = config::load_server_settings(config::Credentials::Optional);
    if (!settings || !settings->queue) {
        checkup.show(operations::Diagnoses{
            {Health::Broken, settings ? checks::Message{"runners.no_url"} : settings.error().message}});
        return checkup.conclude();
    }
    if (!settings->private_key.empty())
        checkup.show(operations::Diagnoses{{Health::Warning, {"runners.has_key"}}});
    checkup.show(operations::examine_checkers(*settings));
    checkup.show(operations::examine_queue(*settings));
    return checkup.conclude();
}

int examine(const Arguments& arguments) {
    if (arguments.has("--runner")) return examine_runner();
    if (arguments.has("--repo")) return examine_repository(arguments);
    const config::Variables environment = config::process_variables();
    Checkup checkup;
    checkup.show(operations::examine_settings(environment));
    // Without credentials the machine can still be judged, as one would before creating the App.
    if (const auto settings = config::load_server_settings(config::Credentials::Optional, environment)) {
        checkup.show(operations::examine_app(*settings));
        if (settings->check_workers > 0) checkup.show(operations::examine_checkers(*settings));
        checkup.show(operations::examine_queue(*settings));
        checkup.show(operations::examine_storage(*settings));
    }
    return checkup.conclude();
}

}  // namespace

void print_lessons(const std::vector<checks::Lesson>& lessons) {
    Checkup().show(lessons);
}

Subcommand doctor_subcommand() {
    return {.name = "doctor",
            .help = "usage.doctor",
            .options = {{"--repo", "usage.doctor.repo"},
                        {"--runner", "usage.doctor.runner", Option::Takes::Nothing}},
            .run = examine};
}

}  // namespace docent::cli
