// `docent serve` with no workers of its own, and `docent runner`.
#include <csignal>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/runners/machines.hpp"
#include "tests/e2e/support/samples.hpp"
#include "tests/e2e/support/world.hpp"
#include "tests/support/browser/browser.hpp"

namespace docent::testing {
namespace {

struct Farm {
    [[nodiscard]] Variables queue_and(Variables more) const {
        more.insert({{"DOCENT_QUEUE_URL", valkey.url()}, {"DOCENT_QUEUE_LEASE_MS", "2000"}});
        return more;
    }
    void await_metric(const std::string& line) {
        wait_until(line, [&] { return world.get("/metrics").body.contains("\n" + line + "\n"); });
    }
    Thread settled(int pull) {
        world.settle();
        return repo.thread(pull);
    }
    int open_slow_pull() {
        repo.commit({{".github/docent.yml", "examples: {timeout: 280}\n"}});
        return repo.open_pull(
            "newcomer", "A change",
            {{"slow.py", "\"\"\"Waits.\n\n>>> import time\n>>> time.sleep(250)\n\"\"\"\n"}});
    }

    ValkeyServer valkey;
    World world{queue_and({{"DOCENT_CHECK_WORKERS", "0"}})};
    Repo repo = world.github.create_repository("example/layers", {{"README.md", "A project\n"}}, true);
};

bool has_run_python(const std::filesystem::path& data_dir) {
    return std::ranges::any_of(std::filesystem::recursive_directory_iterator(data_dir),
                               [](const auto& entry) { return entry.path().filename() == "probes"; });
}

/// The first statements run anywhere. The last needs more.
std::string layer(std::string_view shown) {
    return fmt::format(R"py(def to(place):
    """Moves the weights.

    >>> print(to("cpu"))
    Parameter containing:
    Tensor(place=cpu)
    >>> # xdoctest: +REQUIRES(env:DISTRIBUTED)
    >>> print(to("pinned"))
    {}
    """
    return f"Parameter containing:\nTensor(place={{place}})"
)py",
                       shown);
}

TEST_CASE_FIXTURE(Farm,
                  "an example that a plain runner skips is run by a capable one, and gets a suggestion") {
    const std::string right = layer("Parameter containing:\n    Tensor(place=pinned)");
    repo.commit({{".github/docent.yml", "examples: {dialect: xdoctest}\n"}});
    const RunnerProcess plain(queue_and({}));
    const int pull = repo.open_pull("newcomer", "Document to", {{"layer.py", layer("Tensor(place=gpu)")}});
    Thread thread = settled(pull);
    CHECK(thread.check().conclusion == "success");
    CHECK(thread.check().text.contains("`DISTRIBUTED`: 1"));

    const RunnerProcess capable(queue_and({{"DOCENT_CAPABILITIES", "distributed"}}));
    await_metric(R"(docent_capable_runners{capability="DISTRIBUTED"} 1)");
    repo.rerun(pull);
    thread = settled(pull);
    CHECK(thread.check().conclusion == "failure");
    CHECK_FALSE(thread.check().text.contains("`DISTRIBUTED`: 1"));
    REQUIRE(thread.line_comments.size() == 1);
    CHECK(with_suggestions(layer("Tensor(place=gpu)"), "layer.py", thread.line_comments) == right);
    CHECK_FALSE(std::filesystem::exists(world.data_dir() / "mirrors"));

    // The trial of a fix is a commit that only the runners and the server ever have.
    world.say(repo, pull, "newcomer", "/fix");
    CHECK(repo.file(pull, "layer.py") == right);
    CHECK(settled(pull).check().conclusion == "success");
    CHECK_FALSE(has_run_python(world.data_dir()));
    CHECK_FALSE(std::filesystem::exists(capable.data_dir() / "docent.db"));
    CHECK(has_run_python(capable.data_dir()));
    for (const std::string& token : world.github.issued_tokens()) CHECK_FALSE(capable.log().contains(token));
}

TEST_CASE_FIXTURE(Farm, "a newer head cancels the check that a runner has") {
    const RunnerProcess runner(queue_and({{"DOCENT_CHECK_WORKERS", "1"}}));
    const int pull = open_slow_pull();
    await_metric(R"(docent_runner_slots{state="busy"} 1)");
    repo.push(pull, {{"slow.py", File::deleted()}, {"notes.md", "Notes\n"}});
    CHECK(settled(pull).check().conclusion == "success");
    CHECK(runner.times_logged("dropped example/layers#") == 1);
}

TEST_CASE_FIXTURE(Farm, "a check that three runners die with is given up, and the next one is served") {
    RunnerProcess runner(queue_and({}));
    const int pull = open_slow_pull();
    for (int death = 1; death <= 3; ++death) {
        wait_until("the runner to have it", [&] { return runner.times_logged("example/layers#") == death; });
        runner.stop(SIGKILL);
        runner.start();
    }
    const CheckRun run = settled(pull).check();
    CHECK(run.conclusion == "neutral");
    CHECK(run.text.contains("3 machines stopped"));
    CHECK(settled(repo.open_pull("other", "Notes", {{"notes.md", "Notes\n"}})).check().conclusion ==
          "success");
    CHECK(runner.stop(SIGTERM) == 0);
}

TEST_CASE_FIXTURE(Farm, "doctor, the metrics and the dashboard show the runners, and a queue that is down") {
    CHECK(world.run({"doctor"}).output.contains("FAIL  No runner is on the queue"));
    const RunnerProcess runner(
        queue_and({{"DOCENT_CAPABILITIES", "distributed"}, {"DOCENT_CHECK_WORKERS", "3"}}));
    await_metric("docent_runners 1");
    await_metric("docent_runner_queue_depth 0");
    const CommandResult doctor = world.run({"doctor"});
    CHECK(doctor.output.contains("uses 0 of 3 slots. Capabilities: `DISTRIBUTED`."));
    CHECK_FALSE(doctor.output.contains("The sandbox starts"));
    CHECK_FALSE(world.get_json("/api/v1/dashboard").at("runners").contains("machines"));

    Browser browser;
    browser.open(world.url());
    browser.await("document.body.innerText.includes('Runners: 1, using 0 of 3 slots')");
    browser.evaluate(fmt::format("sessionStorage.setItem('token', '{}')", kDashboardToken));
    browser.click("#runners");
    browser.await("document.querySelector('main').innerText.includes('DISTRIBUTED')");
    CHECK(browser.take_errors().empty());

    valkey.kill();
    await_metric("docent_runner_queue_up 0");
    const CommandResult down = world.run({"doctor"});
    CHECK(down.exit_code == 1);
    CHECK(down.output.contains("cannot be used (`Connection refused`)"));
    CHECK_FALSE((down.output + world.log() + runner.log()).contains("test-queue"));
    const CommandResult lost =
        world.run({"runner"}, {{"DOCENT_QUEUE_URL", ""}, {"DOCENT_CHECK_WORKERS", "1"}});
    CHECK(lost.exit_code == 2);
    CHECK(lost.output.contains("Set DOCENT_QUEUE_URL"));
}

TEST_CASE("a server with a queue and workers of its own is a runner too, over TLS") {
    const ValkeyServer valkey(ValkeyServer::Tls::Yes);
    World world({{"DOCENT_QUEUE_URL", valkey.url()}, {"DOCENT_QUEUE_CA_FILE", valkey.address().ca_file}});
    Repo repo = world.github.create_repository("example/a", {{"README.md", "A project\n"}});
    const int pull = repo.open_pull("newcomer", "Notes", {{"notes.md", "Notes\n"}});
    world.settle();
    CHECK(repo.thread(pull).check().conclusion == "success");
    CHECK(world.stop(SIGTERM) == 0);
}

TEST_CASE_FIXTURE(Farm, "three runners finish 200 checks once each, while they and Valkey are killed") {
    constexpr int kPulls = 200;
    constexpr int kOneFlawedIn = 20;
    constexpr int kAnswersBetweenKills = 15;
    std::vector<int> pulls(kPulls);
    for (int index = 0; index < kPulls; ++index) {
        const Files files = index % kOneFlawedIn == 0 ? Files{{"maths.py", doubling("13")}}
                                                      : Files{{"notes.md", std::to_string(index)}};
        pulls[index] = repo.open_pull("maintainer", "A change", files);
    }
    std::deque<RunnerProcess> runners;
    for (int made = 0; made < 3; ++made) runners.emplace_back(queue_and({}));
    const auto logged = [&](std::string_view text) {
        return std::ranges::fold_left(runners, 0,
                                      [&](int sum, auto& one) { return sum + one.times_logged(text); });
    };
    // Valkey forgets the deaths too, so no check meets three.
    for (int kill = 1; kill * kAnswersBetweenKills < kPulls - kAnswersBetweenKills; ++kill) {
        wait_until("more answers", [&] { return logged("answered ") >= kill * kAnswersBetweenKills; });
        if (kill % 3 == 0) {
            valkey.kill();
            valkey.start();
        } else {
            RunnerProcess& victim = runners[kill / 2 % 3];
            victim.stop(SIGKILL);
            victim.start();
        }
    }
    world.settle();

    CHECK(logged("checking ") + logged("taking over ") > kPulls);
    CHECK(world.log().contains("the queue has lost the check"));
    CHECK(world.get("/metrics").body.contains(fmt::format("\ndocent_check_seconds_count {}\n", kPulls)));
    CHECK(repo.check_runs().size() == kPulls);
    for (int index = 0; index < kPulls; ++index) {
        const Thread thread = repo.thread(pulls[index]);
        const std::size_t flaws = index % kOneFlawedIn == 0 ? 1 : 0;
        INFO(index, ": ", thread.check().text);
        CHECK(thread.check().conclusion == (flaws == 1 ? "failure" : "success"));
        CHECK(thread.reviews.size() == flaws);
        CHECK(thread.line_comments.size() == flaws);
    }
    MESSAGE("begun: ", logged("checking "), ", taken over: ", logged("taking over "));
}

}  // namespace
}  // namespace docent::testing
