// A job of GitHub Actions, for an event that the fake GitHub recorded.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/e2e/install/machine.hpp"
#include "tests/e2e/support/fake_github.hpp"

namespace docent::testing {

class WorkflowJob : public Machine {
public:
    WorkflowJob(FakeGitHub& github, const Repo& repo) : github_(github), repository_id_(repo.id()) {
        variables.insert({{"GITHUB_EVENT_NAME", "pull_request"},
                          {"GITHUB_EVENT_PATH", home / "event.json"},
                          {"GITHUB_SERVER_URL", github.url()},
                          {"GITHUB_API_URL", github.api_url()},
                          {"GITHUB_OUTPUT", home / "output"},
                          {"GITHUB_STEP_SUMMARY", home / "summary"},
                          {"RUNNER_TEMP", home / "temp"},
                          {"RUNNER_TOOL_CACHE", home / "tools"},
                          {"ACTION_REPOSITORY", "example/docent"},
                          {"DOCENT_PACKAGES", home / "wheels"},
                          {"INPUT_FAIL_UNCHECKED", "false"},
                          {"INPUT_PYTHON", ""},
                          {"INPUT_REPORT", ""},
                          {"INPUT_SARIF", ""},
                          {"INPUT_SUGGESTIONS", "true"}});
        allow("write");
    }

    void allow(const std::string& level) {
        variables["DOCENT_GITHUB_TOKEN"] =
            github_.control("workflow_token", {{"repo", repository_id_}, {"pull_requests", level}});
    }

    void take_last_event() {
        github_.drain_deliveries();
        for (const Delivery& delivery : github_.deliveries()) {
            if (delivery.event == "pull_request")
                write_file(home / "event.json", github_.payload(delivery.guid).dump());
        }
    }

    checks::process::Outcome run() {
        for (const char* name : {"output", "summary"}) write_file(home / name, "");
        auto ran = shell(fmt::format("'{}/deploy/hooks/action.sh'", source_dir().native()));
        CHECK(github_.take_breaches().empty());
        return ran;
    }

private:
    FakeGitHub& github_;
    std::int64_t repository_id_;
};

}  // namespace docent::testing
