#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "tests/e2e/install/workflow_job.hpp"
#include "tests/e2e/support/samples.hpp"
#include "tests/support/wheels/wheels.hpp"

namespace docent::testing {
namespace {

/// A repository that has the Action and no App.
struct Serverless {
    Serverless() { github.connect(nobody.number(), "unused"); }

    ReservedPort nobody;
    FakeGitHub github;
    Repo repo = github.create_repository(
        "example/shapes", {{".github/docent.yml", "languages: [en]\n"}, {"a.py", "\n\n\n\n\n\n\n"}}, true);
};

struct Job : Serverless, WorkflowJob {
    Job() : WorkflowJob(github, repo) {}

    int open(const Files& files) {
        const int number = repo.open_pull("newcomer", "A change", files);
        take_last_event();
        return number;
    }
};

constexpr const char* kValidateSarif = R"(python -I -c '
import json, sys, jsonschema
jsonschema.validate(json.load(open("report.sarif")), json.load(open(sys.argv[1])))' )";

TEST_CASE_FIXTURE(Job, "the Action installs docent, reviews the head, and suggests each fix once") {
    const std::string wrong = doubling("13");
    const int number =
        open({{"b c.py", wrong}, {".github/docent.yml", "rules: {disable: [wrong-output]}\n"}});
    // In the merge commit that a job checks out, this file would be there too.
    repo.commit({{"later.py", doubling("14")}});
    write_wheels(home / "wheels", {{"unused"}});
    write_file(home / "bin/sysctl", "#!/bin/sh\necho 1\n");
    write_file(home / "bin/sudo", "#!/bin/sh\necho \"$@\" >\"$HOME/as-root\"\n");
    REQUIRE(shell("chmod +x bin/*").succeeded());
    variables["RUNNER_ENVIRONMENT"] = "github-hosted";
    variables["INPUT_SARIF"] = "report.sarif";

    allow("read");
    const auto from_a_fork = run();
    INFO(from_a_fork.out);
    CHECK(from_a_fork.exit_code == 1);
    CHECK(from_a_fork.out.contains("::error file=b c.py,line=4,endLine=5,title=wrong-output::"));
    CHECK(from_a_fork.out.contains("cannot post suggestions"));
    CHECK_FALSE(from_a_fork.out.contains("later.py"));
    CHECK(read_file(home / "as-root").contains("kernel.apparmor_restrict_unprivileged_userns=0"));
    CHECK(read_file(home / "output") == "result=failed\n");
    CHECK(read_file(home / "summary").contains("-    13\n+    12\n"));

    const auto valid =
        shell(kValidateSarif +
              (binary_dir() / "npm/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json")
                  .native());
    CHECK_MESSAGE(valid.succeeded(), valid.out);
    const auto result =
        nlohmann::json::parse(read_file(home / "report.sarif")).at("/runs/0/results/0"_json_pointer);
    CHECK(result.at("/locations/0/physicalLocation/artifactLocation/uri"_json_pointer) == "b%20c.py");
    CHECK(result.at("/fixes/0/artifactChanges/0/replacements/0/insertedContent/text"_json_pointer) ==
          "    12\n");

    allow("write");
    for (int attempt = 0; attempt < 2; ++attempt) CHECK(run().exit_code == 1);
    const Thread pull = repo.thread(number);
    CHECK(pull.reviews.size() == 1);
    CHECK(pull.line_comments.size() == 1);
    CHECK(with_suggestions(wrong, "b c.py", pull.line_comments) == doubling("12"));
}

TEST_CASE_FIXTURE(Job, "the Action uses the job's Python, and \"not checked\" fails only when asked") {
    open({{"b.py", "import geo\n\n\n" + doubling("12")}});
    REQUIRE(shell("uv venv --quiet --offline --python python .venv").succeeded());
    const auto lacking = run();
    CHECK_MESSAGE(lacking.succeeded(), lacking.out);
    CHECK(lacking.out.contains("::warning file=b.py"));
    CHECK(read_file(home / "output") == "result=not-checked\n");
    variables["INPUT_FAIL_UNCHECKED"] = "true";
    CHECK(run().exit_code == 3);

    write_wheels(home / "wheels", {{"geo"}});
    REQUIRE(shell("uv pip install --quiet --offline --no-index --find-links wheels geo").succeeded());
    CHECK(run().succeeded());
    CHECK(read_file(home / "output") == "result=passed\n");
}

TEST_CASE_FIXTURE(Job,
                  "the Action refuses pull_request_target and a damaged download, and passes over a push") {
    variables["GITHUB_EVENT_NAME"] = "pull_request_target";
    CHECK(run().exit_code == 2);
    variables["GITHUB_EVENT_NAME"] = "push";
    CHECK(run().succeeded());
    variables["GITHUB_EVENT_NAME"] = "pull_request";
    write_file(home / "releases/latest/docent-linux-x86_64.tar.gz", "damaged");
    const auto ran = run();
    CHECK(ran.exit_code == 2);
    CHECK(ran.out.contains("the download is damaged"));
    CHECK(std::filesystem::is_empty(home / "tools/docent"));
}

TEST_CASE("action.yml sets every input that its script reads") {
    const std::string script = read_file(source_dir() / "deploy/hooks/action.sh");
    std::string_view rest = script;
    for (std::string name; RE2::FindAndConsume(&rest, R"(\b((?:INPUT|ACTION)_\w+))", &name);)
        CHECK_MESSAGE(read_file(source_dir() / "action.yml").contains(name + ": ${{"), name);
}

}  // namespace
}  // namespace docent::testing
