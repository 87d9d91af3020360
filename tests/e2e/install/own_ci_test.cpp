// `checks.run_in: actions`: the Action runs the examples, and the App reviews with its reports.
#include <random>

#include "tests/e2e/install/workflow_job.hpp"
#include "tests/e2e/support/world.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

constexpr const char* kWorkflow = ".github/workflows/docent.yml";

std::string layer(std::string_view shown) {
    return fmt::format(R"py(def to(place):
    """Moves the layer.

    Example:
        >>> # xdoctest: +REQUIRES(env:DISTRIBUTED)
        >>> print(to("pinned"))
        {}
    """
    return f"Tensor(place={{place}})"
)py",
                       shown);
}

struct OwnCi {
    OwnCi() {
        job.allow("read");
        job.variables["INPUT_PYTHON"] = tools_dir() / "bin/python3";
        repo.accept({{"permissions",
                      {{"actions", "read"},
                       {"checks", "write"},
                       {"contents", "write"},
                       {"issues", "write"},
                       {"metadata", "read"},
                       {"pull_requests", "write"}}},
                     {"events", {"issue_comment", "pull_request", "workflow_run"}}});
    }

    void open(const Files& files = {{"layer.py", layer("Tensor(place=gpu)")}}) {
        pull = repo.open_pull("newcomer", "Document to", files);
        job.take_last_event();
    }

    void start_run(const char* workflow = "docent.yml") {
        run = world.github.control("start_run",
                                   {{"repo", repo.id()}, {"number", pull}, {"workflow", workflow}});
    }

    json run_job(const char* capabilities) {
        job.variables["INPUT_REPORT"] = "job";
        job.variables["DOCENT_CAPABILITIES"] = capabilities;
        job.variables["GITHUB_RUN_ID"] = std::to_string(run);
        const auto ran = job.run();
        REQUIRE_MESSAGE(ran.succeeded(), ran.out);
        CHECK(read_file(job.home / "output").contains("report=" + report_file.native()));
        return json::parse(read_file(report_file));
    }

    void upload(const std::string& name, const json& report) {
        write_file(report_file, report.dump());
        world.github.control(
            "upload_artifact",
            {{"repo", repo.id()}, {"run", run}, {"name", "docent-report-" + name}, {"file", report_file}});
    }

    Thread end_run(const char* conclusion = "success") {
        world.github.control("end_run", {{"repo", repo.id()}, {"run", run}, {"conclusion", conclusion}});
        return settled();
    }

    /// A new run that uploads this in place of a report of its own.
    Thread run_with(json report) {
        start_run();
        report["run_id"] = run;
        upload("job", report);
        return end_run();
    }

    Thread settled() {
        world.settle();
        return repo.thread(pull);
    }

    static void expect_unchecked(const Thread& thread, std::string_view cause) {
        INFO(thread.check().text);
        CHECK(thread.check().conclusion == "neutral");
        CHECK(thread.check().text.contains(cause));
        CHECK(thread.line_comments.empty());
    }

    World world;
    Repo repo = world.github.create_repository(
        "example/layers", {{".github/docent.yml",
                            "languages: [en]\nchecks: {run_in: actions}\nexamples: {dialect: xdoctest}\n"},
                           {kWorkflow, "on: pull_request\n"}});
    WorkflowJob job{world.github, repo};
    std::filesystem::path report_file = job.home / "temp/docent-report.json";
    int pull = 0;
    std::int64_t run = 0;
};

TEST_CASE_FIXTURE(OwnCi, "an example that one job skips and another runs gets one suggestion") {
    open();
    CHECK(settled().check().status == "in_progress");
    start_run();
    upload("cpu", run_job(""));
    Thread thread = end_run();
    CHECK(thread.check().conclusion == "success");
    CHECK(thread.check().text.contains("`DISTRIBUTED`: 1"));

    world.github.control("repeat_run", {{"repo", repo.id()}, {"run", run}});
    upload("distributed", run_job("DISTRIBUTED"));
    thread = end_run();
    CHECK(thread.check().conclusion == "failure");
    CHECK_FALSE(thread.check().text.contains("`DISTRIBUTED`: 1"));
    REQUIRE(thread.line_comments.size() == 1);
    const std::string right = layer("Tensor(place=pinned)");
    CHECK(with_suggestions(layer("Tensor(place=gpu)"), "layer.py", thread.line_comments) == right);

    world.say(repo, pull, "newcomer", "/fix");
    CHECK(repo.file(pull, "layer.py") == right);
    job.take_last_event();
    start_run();
    upload("distributed", run_job("DISTRIBUTED"));
    CHECK(end_run().check().conclusion == "success");
}

TEST_CASE_FIXTURE(OwnCi, "an artifact is refused if it is oversized, malformed, or about something else") {
    open();
    start_run();
    const json genuine = run_job("DISTRIBUTED");
    const auto with = [&](const char* pointer, const json& value) {
        json report = genuine;
        report[json::json_pointer(pointer)] = value;
        return report;
    };
    upload("job", with("/run_id", run + 1));
    expect_unchecked(end_run(), "another workflow run");
    expect_unchecked(run_with(with("/head", std::string(40, 'a'))), "another commit");
    expect_unchecked(run_with(with("/pull", pull + 1)), "another pull request");
    expect_unchecked(run_with(with("/repository_id", 1)), "another pull request");
    expect_unchecked(run_with(with("/report/findings", "none")), "not a report");
    expect_unchecked(run_with(with("/report/findings/0/path", "../other.py")), "fit neither");
    // One is large only when unpacked, and the other as it is.
    expect_unchecked(run_with(with("/padding", std::string(20'000'000, ' '))), "too large");
    std::minstd_rand random(pull);
    std::string noise(12'000'000, ' ');
    for (char& letter : noise) letter = static_cast<char>('a' + (random() % 26));
    expect_unchecked(run_with(with("/padding", noise)), "too large");

    start_run("other.yml");
    upload("job", with("/run_id", run));
    expect_unchecked(end_run(), "too large");

    // An edit that reaches outside the example loses its suggestion.
    json report = genuine;
    report["report"]["findings"][0]["fix"]["edits"][0]["replacement"] =
        "    \"\"\"\n    import os\n    \"\"\"\n";
    const Thread thread = run_with(report);
    REQUIRE(thread.line_comments.size() == 1);
    CHECK_FALSE(thread.line_comments.at(0).body.contains("import os"));
}

TEST_CASE_FIXTURE(OwnCi, "a run that gives no results ends as \"not checked\", with the cause") {
    open();
    for (const auto& [conclusion, cause] : {std::pair{"action_required", "waiting for approval"},
                                            {"cancelled", "was cancelled"},
                                            {"failure", "ended without a report"}}) {
        start_run();
        expect_unchecked(end_run(conclusion), cause);
    }
    open({{"layer.py", layer("")}, {kWorkflow, "on: [pull_request]\n"}});
    expect_unchecked(settled(), "This pull request changes");
    repo.accept_only_needed();
    open();
    expect_unchecked(settled(), "`actions: read`");
    CHECK(world.run({"doctor"}).output.contains("has `run_in: actions`"));
}

TEST_CASE_FIXTURE(OwnCi, "the static checks run on the server, whatever the reports say") {
    open({{"plain.py", "def half(n: int) -> int:\n    return 'half'\n"}});
    start_run();
    upload("cpu", run_job(""));
    const Thread thread = end_run();
    CHECK(thread.check().conclusion == "failure");
    CHECK(thread.line_comments.size() == 1);
}

}  // namespace
}  // namespace docent::testing
