#include <doctest/doctest.h>

#include "service/campaign/tasks/claims.hpp"
#include "service/campaign/tasks/pulls.hpp"
#include "service/campaign/tasks/remarks.hpp"
#include "tests/service/campaign/samples.hpp"

namespace docent::campaign {
namespace {

using namespace samples;
using storage::PullStage;

struct Typing {
    config::Campaign settings{.id = "typing", .issue = 1, .goal = config::Goal::Annotations};
    Ledger ledger = adopted(board("autotable_lettered"));
    PullFacts facts{.pull = pull(200, "user-n", "A-5", PullStage::Open),
                    .description = "See #1.",
                    .files = {{"python/pkg/stat.py"}},
                    .repository = "example/repo"};

    ClaimOutcome claims(const std::string& login, const std::string& id) {
        return claim(ledger, settings, id, person(login)).verdict;
    }
    TaskStatus status(const std::string& id) { return ledger.find(id)->status(); }

    std::string remarks() const {
        auto all = task_remarks(facts, ledger, settings);
        all.append_range(description_remarks(facts, settings));
        std::string keys;
        for (const auto& remark : all)
            keys += (keys.empty() ? "" : " ") + remark.key.substr(remark.key.rfind('.') + 1);
        return keys;
    }
};

TEST_CASE_FIXTURE(Typing, "a claim is refused for a task that is unknown, done, deferred or held") {
    CHECK(claims("user-n", "A-6") == ClaimOutcome::Unknown);
    CHECK(claims("user-n", "A-1") == ClaimOutcome::Finished);
    CHECK(claims("user-n", "B-2") == ClaimOutcome::Deferred);
    CHECK(claim(ledger, settings, "A-4", person("user-n")).holders == std::vector{person("user-d")});
    settings.exclusive = false;
    CHECK(claims("user-n", "A-4") == ClaimOutcome::Granted);
    CHECK(ledger.find("A-4")->claimants().size() == 2);
}

TEST_CASE_FIXTURE(Typing, "the cap counts only unfinished tasks") {
    settings.max_claims = 1;
    CHECK(claims("user-a", "A-5") == ClaimOutcome::Granted);
    CHECK(claims("user-a", "A-5") == ClaimOutcome::Granted);
    CHECK(claims("user-a", "B-1") == ClaimOutcome::OverCap);
    CHECK(assign(ledger, settings, "B-1", person("user-a")).verdict == ClaimOutcome::Granted);
}

TEST_CASE_FIXTURE(Typing, "a claim whose event is late is judged as of when it was made") {
    link_pull(ledger, pull(7, "user-m", "A-5", PullStage::Merged));
    ledger.act_as({}, kNow - std::chrono::hours(1));
    CHECK(claims("user-n", "A-5") == ClaimOutcome::Granted);
}

TEST_CASE_FIXTURE(Typing, "a pull request moves its task both ways") {
    claims("user-n", "A-5");
    for (const auto& [stage, expected] : {std::pair{PullStage::Open, TaskStatus::InReview},
                                          {PullStage::Approved, TaskStatus::Approved},
                                          {PullStage::Closed, TaskStatus::Claimed},
                                          {PullStage::Open, TaskStatus::InReview},
                                          {PullStage::Merged, TaskStatus::Done}}) {
        link_pull(ledger, pull(7, "user-n", "A-5", stage));
        CHECK(status("A-5") == expected);
    }
    auto part = pull(7, "user-n", "A-5", PullStage::Merged);
    part.partial = true;
    link_pull(ledger, part);
    CHECK(status("A-5") == TaskStatus::InReview);
}

TEST_CASE_FIXTURE(Typing, "a reopened task stays open when its merged pull request is heard of again") {
    link_pull(ledger, pull(7, "user-n", "A-5", PullStage::Merged));
    rule(ledger, "A-5", TaskStatus::Open);
    link_pull(ledger, pull(7, "user-n", "A-5", PullStage::Merged));
    CHECK(status("A-5") == TaskStatus::Open);
}

TEST_CASE_FIXTURE(Typing, "only its holder gives a task up, and an open pull request still holds it") {
    CHECK(release(ledger, "A-4", person("user-n")).verdict == ClaimOutcome::NotTheirs);
    link_pull(ledger, pull(7, "user-d", "A-4", PullStage::Open));
    CHECK(release(ledger, "A-4", person("user-d")).verdict == ClaimOutcome::PullOpen);
    link_pull(ledger, pull(7, "user-d", "A-4", PullStage::Closed));
    CHECK(status("A-4") == TaskStatus::Open);
}

TEST_CASE_FIXTURE(Typing, "a pull request is told of trouble with its task, and otherwise nothing") {
    CHECK(remarks().empty());
    link_pull(ledger, pull(300, "user-m", "A-5", PullStage::Open));
    CHECK(remarks().empty());
    link_pull(ledger, pull(100, "user-m", "A-5", PullStage::Open));
    CHECK(remarks() == "rival");
    facts.pull.tasks = {"A-1", "A-4", "Z-9"};
    CHECK(remarks() == "unknown done misses-file held misses-file");
}

TEST_CASE_FIXTURE(
    Typing, "what is left in the task's file is told by the campaign's goal, unless the title says -part") {
    facts.progress = {{.path = "python/pkg/stat.py", .unannotated = {"mean"}},
                      {.path = "other.py", .unconverted = {"f"}}};
    CHECK(remarks() == "unannotated");
    settings.goal = config::Goal::Examples;
    CHECK(remarks().empty());
    facts.progress[0].unconverted = {"mean"};
    CHECK(remarks() == "unconverted");
    facts.pull.partial = true;
    CHECK(remarks().empty());
}

TEST_CASE_FIXTURE(Typing, "a title that claims a folder must cover its unfinished tasks") {
    facts.pull.title = "[Typing][A-5] Annotate `pkg/*`";
    CHECK(remarks() == "part-of-folder");
    facts.pull.title = "[Typing][B-1] Annotate io/*";
    facts.pull.tasks = {"B-1"};
    facts.files = {{"pkg/io/__init__.pyi"}};
    CHECK(remarks().empty());
}

TEST_CASE_FIXTURE(Typing,
                  "a description needs its sections, allowed values and the link, outside HTML comments") {
    settings.sections = {{"PR Types", {"Bug fixes", "Docs"}}, {"Description", {}}};
    facts.description =
        "### PR Types\r\n<!-- One of [ A | B ] -->\r\ndocs，Bug Fixes\r\n### Description：\r\n#### "
        "Why\r\nhttps://github.com/example/repo/issues/1";
    CHECK(remarks().empty());
    facts.description = "### PR Types\nOthers\n### Description\n<!-- #1 -->\n### Links\n#12 other/repo#1";
    CHECK(remarks() == "wrong-value no-section no-link");
    facts.description = "#1";
    CHECK(remarks() == "no-value no-section");
}

}  // namespace
}  // namespace docent::campaign
