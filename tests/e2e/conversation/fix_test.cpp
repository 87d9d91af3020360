#include <csignal>

#include <absl/strings/str_replace.h>

#include "tests/e2e/conversation/scene.hpp"
#include "tests/support/git/git_repository.hpp"

namespace docent::testing {
namespace {

struct Fixing : Conversation {
    /// The answer gives the reason and the patch, and the branch is as it was.
    void expect_refusal(const std::string& answer, std::string_view reason) {
        INFO(answer);
        CHECK(answer.contains(reason));
        CHECK(answer.contains("git apply"));
        CHECK(answer.contains("\n-    13\n+    12\n"));
        CHECK(repo.thread(pull).app_commits.empty());
    }
};

TEST_CASE_FIXTURE(Fixing, "the button commits every fix at once, in each file's own encoding and line ends") {
    const auto saved_oddly = [](std::string_view output) {
        return absl::StrReplaceAll("# coding: latin-1\n# caf\xE9\n" + doubling(output), {{"\n", "\r\n"}});
    };
    const Thread before = open({{"a.py", doubling("13")}, {"b.py", saved_oddly("14")}});
    CHECK(before.check().buttons == std::vector<std::string>{"rerun", "fix"});
    repo.allow_edits(pull, false);
    CHECK(say("newcomer", "/fix").contains("`docent review --fix`"));
    repo.allow_edits(pull, true);

    repo.rerun(pull, "fix");
    const Thread after = settled();
    CHECK(after.app_commits ==
          std::vector<std::string>{"Apply docent's fixes\n\n- wrong-output: 2\n\nRequested by maintainer."});
    CHECK(repo.file(pull, "a.py") == doubling("12"));
    CHECK(repo.file(pull, "b.py") == saved_oddly("12"));
    CHECK(after.said().back().body.contains("@newcomer, run `git pull --rebase`"));
    CHECK(after.check().conclusion == "success");
    CHECK(after.check().buttons == std::vector<std::string>{"rerun"});
    CHECK(say("newcomer", "/fix").contains("no verified fix left"));
}

TEST_CASE_FIXTURE(Fixing,
                  "in a thread, /fix commits that fix alone, and two in one review both get through") {
    const auto threads =
        open({{"a.py", doubling("13")}, {"b.py", doubling("14")}, {"c.py", doubling("15")}}).line_comments;
    repo.review(pull, "maintainer", "commented", "",
                {{threads.at(0).id, "/fix"}, {threads.at(2).id, "/fix"}});
    const Thread after = settled();
    CHECK(after.app_commits.size() == 2);
    CHECK(repo.file(pull, "a.py") + repo.file(pull, "c.py") == doubling("12") + doubling("12"));
    CHECK(repo.file(pull, "b.py") == doubling("14"));
    for (const int index : {0, 2}) {
        CHECK(after.line_comments.at(index).resolved);
        REQUIRE(after.line_comments.at(index).replies.size() == 2);
        CHECK(after.line_comments.at(index).replies.back().body.contains("I committed"));
    }
    CHECK_FALSE(after.line_comments.at(1).resolved);
    CHECK(reply(threads.at(0), "newcomer", "/fix").contains("no longer open"));
}

TEST_CASE_FIXTURE(Fixing, "/fix mends a page, and like findings keep their own threads and dismissals") {
    const auto page = [](int first, int second, int third) {
        return fmt::format(
            "```pycon\n>>> n = 1\n>>> n\n{}\n>>> n = 2\n>>> n\n{}\n>>> n = 3\n>>> n\n{}\n```\n", first,
            second, third);
    };
    repo.commit({{kConfigPath, "examples: {pages: [guide.md]}\n"}});
    const auto threads = open({{"guide.md", page(7, 8, 9)}}).line_comments;
    REQUIRE(threads.size() == 3);
    reply(threads.at(2), "maintainer", "/dismiss");
    CHECK(reply(threads.at(0), "newcomer", "/fix").contains("I committed"));
    CHECK(repo.file(pull, "guide.md") == page(1, 8, 9));
    const Thread after = settled();
    CHECK(after.line_comments.at(0).resolved);
    CHECK_FALSE(after.line_comments.at(1).resolved);
    CHECK(after.check().title.starts_with("Errors: 1,"));
    CHECK(say("newcomer", "/fix").contains("Findings fixed: 1."));
    CHECK(repo.file(pull, "guide.md") == page(1, 2, 9));
    CHECK(settled().check().conclusion == "success");
}

TEST_CASE_FIXTURE(
    Fixing, "/fix refuses a stranger, stray words, edits that are off, and a branch that is out of reach") {
    open_flawed();
    CHECK(say("stranger", "/fix").contains("is for the author"));
    CHECK(say("newcomer", "/fix the typo").contains("could not read that"));
    repo.allow_edits(pull, false);
    expect_refusal(say("newcomer", "/fix"), "Allow edits by maintainers");
    repo.allow_edits(pull, true);
    repo.rerun(pull, "fix", "stranger");
    expect_refusal(settled().said().back().body, "cannot tell that you may push");
    repo.protect_branch(pull);
    expect_refusal(say("maintainer", "/fix"), "this branch is protected");
    repo.delete_fork(pull);
    expect_refusal(say("maintainer", "/fix"), "was deleted");
    repo.close(pull);
    CHECK(say("newcomer", "/fix").contains("is closed"));
    repo.rerun(pull, "fix");
    expect_refusal(settled().said().back().body, "is closed");
}

TEST_CASE_FIXTURE(Fixing, "/fix refuses an organisation's fork, with a patch that git applies") {
    open_flawed("firm");
    const std::string answer = say("maintainer", "/fix");
    expect_refusal(answer, "organisation");
    const std::size_t start = answer.find("diff --git");
    GitRepository checkout;
    write_file(checkout.path() / "a.py", doubling("13"));
    write_file(checkout.path() / "fix.patch", answer.substr(start, answer.rfind("```") - start));
    checkout.git({"apply", "fix.patch"});
    CHECK(read_file(checkout.path() / "a.py") == doubling("12"));
}

TEST_CASE_FIXTURE(Fixing, "/fix refuses an author whose branch it is not, and obeys a maintainer there") {
    world.github.add_user("neighbour");
    for (const char* owner : {"neighbour", "example"}) {
        open_flawed(owner);
        expect_refusal(say("newcomer", "/fix"), "cannot tell that you may push");
    }
    CHECK(say("maintainer", "/fix").contains("I committed the fixes"));
    CHECK(repo.file(pull, "a.py") == doubling("12"));
}

TEST_CASE_FIXTURE(Fixing, "/fix refuses a head that came after the check, and overwrites nothing") {
    open_flawed();
    stall("POST", "/graphql", [&] { repo.comment(pull, "newcomer", "/fix"); });
    const std::string newer = repo.push(pull, prose());
    world.github.lift_faults();
    expect_refusal(settled().said().back().body, "has a newer commit");
    CHECK(repo.thread(pull).head == newer);

    // The button is of the commit before.
    world.github.hold_deliveries();
    repo.rerun(pull, "fix");
    repo.push(pull, {{"notes.md", "More\n"}});
    world.github.release_deliveries();
    const std::string answer = settled().said().back().body;
    CHECK(answer.starts_with("@maintainer"));
    expect_refusal(answer, "has a newer commit");
}

TEST_CASE_FIXTURE(Fixing, "/fix commits nothing under .github/ and no executable, but the rest") {
    const Thread before = open({{".github/tool.py", doubling("13")},
                                {"a.py", doubling("14")},
                                {"run.py", File::executable(doubling("13"))}});
    expect_refusal(reply(before.line_comments.at(0), "newcomer", "/fix"), "under `.github/`");
    const std::string answer = say("newcomer", "/fix");
    for (const char* part : {"Findings fixed: 1.", "+++ b/.github/tool.py", "+++ b/run.py"})
        CHECK(answer.contains(part));
    CHECK(repo.file(pull, "a.py") == doubling("12"));
    CHECK(repo.file(pull, ".github/tool.py") + repo.file(pull, "run.py") == doubling("13") + doubling("13"));
}

TEST_CASE_FIXTURE(Fixing, "/fix runs no code that is held, and commits nothing that fails its second check") {
    const std::string annotated = "def size() -> dict[str]:\n    return {'a': 1}\n";
    open({{"a.py", doubling("13")}, {"b.py", annotated}});
    repo.commit({{kConfigPath, "run_examples: trusted\n"}});
    expect_refusal(say("newcomer", "/fix"), "`/ok-to-test`");
    // Since the check, the project has changed what examples print.
    repo.commit({{kConfigPath, "examples: {setup: 'double = abs'}\n"}});
    CHECK(say("newcomer", "/fix").contains("did not pass when I checked it again"));
    CHECK(repo.thread(pull).app_commits.empty());
}

TEST_CASE_FIXTURE(Fixing, "/fix says so when there is no report, or no fix for the finding") {
    repo.commit({{kConfigPath, "run_examples: trusted\n"}});
    open({{"a.py", "\"\"\"\n>>> 1 / 0\n\"\"\"\n"}});
    CHECK(say("newcomer", "/fix").contains("have not checked"));
    say("maintainer", "/ok-to-test");
    CHECK(reply(settled().line_comments.at(0), "newcomer", "/fix").contains("has no verified fix"));
}

TEST_CASE_FIXTURE(Fixing, "/fix refuses files that are too large for one request") {
    const std::string padded = doubling("13") + "\n\n#" + std::string(950'000, 'x') + "\n";
    Files files;
    for (int index = 0; index < 9; ++index) files[fmt::format("m{}.py", index)] = padded;
    open(files);
    expect_refusal(say("newcomer", "/fix"), "more than 8 MiB");
}

TEST_CASE_FIXTURE(Fixing,
                  "/fix is refused to an author the sixteenth time in an hour, but not to a maintainer") {
    open(prose());
    for (int asked = 0; asked < 15; ++asked) repo.comment(pull, "newcomer", "/fix");
    settled();
    CHECK(say("newcomer", "/fix").contains("15 times an hour"));
    CHECK(say("maintainer", "/fix").contains("no verified fix left"));
}

TEST_CASE("/fix is answered even if its job fails for good") {
    World world;
    Conversation scene{{.world = world}};
    scene.open(prose());
    world.github.fail({.method = "GET", .path = "/branches/", .status = 403, .message = "Forbidden"});
    scene.repo.comment(scene.pull, "newcomer", "/fix");
    wait_until("the answer", [&] { return scene.repo.thread(scene.pull).said().size() > 1; });
    CHECK(scene.repo.thread(scene.pull).said().back().body.contains("could not finish"));
}

TEST_CASE_FIXTURE(Fixing,
                  "/fix passes GitHub's own refusal on, and commits once though it is killed midway") {
    open_flawed();
    world.github.fail(
        {.method = "POST", .path = "/graphql", .status = 422, .message = "Rule violations found"});
    expect_refusal(say("newcomer", "/fix"), "GitHub refused");

    stall("POST", "/graphql", [&] { repo.comment(pull, "newcomer", "/fix"); });
    world.stop(SIGKILL);
    world.github.lift_faults();
    wait_until("the commit", [&] { return !repo.thread(pull).app_commits.empty(); });
    world.start();
    const Thread after = settled();
    CHECK(after.app_commits.size() == 1);
    CHECK(std::ranges::count_if(after.said(),
                                [](const Post& post) { return post.body.contains("I committed the"); }) == 1);
    CHECK(after.said().back().body.contains(after.head));
}

}  // namespace
}  // namespace docent::testing
