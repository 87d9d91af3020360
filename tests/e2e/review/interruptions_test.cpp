// docent stops, GitHub fails, or the pull request moves, in the middle of a review.
#include <csignal>

#include "tests/e2e/review/scene.hpp"

namespace docent::testing {
namespace {

struct InterruptedScene : Scene {
    void open_flawed() { pull = repo.open_pull("newcomer", "A change", {{"maths.py", doubling("13")}}); }

    void check_reviewed_once() {
        const Thread thread = settled();
        CHECK(thread.check().conclusion == "failure");
        CHECK(thread.reviews.size() == 1);
        CHECK(thread.line_comments.size() == 1);
        CHECK(thread.said().size() == 1);
        CHECK_FALSE(a_check_is_spinning());
    }
};

TEST_CASE_FIXTURE(InterruptedScene, "a check that kill -9 cut short is resumed") {
    stall("", "/info/refs", [&] { open_flawed(); });
    world.stop(SIGKILL);
    world.start();
    check_reviewed_once();
}

TEST_CASE_FIXTURE(InterruptedScene, "a review that GitHub saved as docent was killed is not posted again") {
    stall("POST", "/reviews$", [&] { open_flawed(); });
    world.stop(SIGKILL);
    world.github.lift_faults();
    wait_until("the review", [&] { return !repo.thread(pull).reviews.empty(); });
    world.start();
    check_reviewed_once();
}

TEST_CASE_FIXTURE(InterruptedScene,
                  "SIGTERM ends docent cleanly during a check, which the next start finishes") {
    stall("", "/info/refs", [&] { open_flawed(); });
    CHECK(world.stop(SIGTERM) == 0);
    world.start();
    check_reviewed_once();
}

TEST_CASE_FIXTURE(Scene, "a second instance is refused the data folder and the port") {
    const ReservedPort other_port;
    const auto same_folder =
        world.run({"serve"}, {{"DOCENT_LISTEN", fmt::format("127.0.0.1:{}", other_port.number())}});
    CHECK(same_folder.exit_code != 0);
    CHECK(same_folder.output.contains("DOCENT_DATA_DIR"));

    const TempDir other_folder;
    const auto same_port = world.run({"serve"}, {{"DOCENT_DATA_DIR", other_folder.path()}});
    CHECK(same_port.exit_code != 0);
    CHECK(same_port.output.contains("DOCENT_LISTEN"));
    CHECK(open(prose()).check().conclusion == "success");
}

TEST_CASE_FIXTURE(InterruptedScene, "writes that fail after GitHub saved them are made once") {
    for (const char* path : {"/reviews$", "/comments$", "/check-runs$"}) {
        world.github.fail({.method = "POST", .path = path, .after_saving = true});
    }
    world.github.fail({.path = "/git-upload-pack"});
    open_flawed();
    check_reviewed_once();
    CHECK(repo.check_runs().size() == 1);
}

TEST_CASE_FIXTURE(InterruptedScene, "a review whose anchors GitHub refuses is posted as a summary") {
    world.github.fail(
        {.method = "POST", .path = "/reviews$", .status = 422, .message = "line must be part of the diff"});
    open_flawed();
    const Thread thread = settled();
    REQUIRE(thread.reviews.size() == 1);
    CHECK(thread.reviews[0].body.contains("maths.py"));
}

TEST_CASE_FIXTURE(Scene, "a rate limit is waited out") {
    world.github.fail(
        {.method = "POST", .path = "/comments$", .status = 403, .headers = {{"Retry-After", "2"}}});
    CHECK(open(prose()).said().size() == 1);
    auto posts = world.github.requests();
    std::erase_if(posts, [&](const auto& request) {
        return request.method != "POST" || !request.path.ends_with(name + "/issues/1/comments");
    });
    REQUIRE(posts.size() == 2);
    CHECK(posts[1].time - posts[0].time >= 2);
}

TEST_CASE_FIXTURE(Scene, "a pull request that GitHub does not show at first is still checked") {
    world.github.fail({.method = "GET", .path = "/pulls/1$", .status = 404, .times = 2});
    CHECK(open(prose()).check().conclusion == "success");
}

TEST_CASE_FIXTURE(InterruptedScene, "after a force-push during a check only the new commit is reviewed") {
    stall("", "/info/refs", [&] { open_flawed(); });
    repo.force_push(pull, {{"other.py", doubling("14")}});
    world.github.lift_faults();
    check_reviewed_once();
    CHECK(repo.thread(pull).line_comments.at(0).path == "other.py");
}

TEST_CASE_FIXTURE(InterruptedScene, "after a force-push during the posting no stale finding is posted") {
    stall("POST", "/reviews$", [&] { open_flawed(); });
    repo.force_push(pull, {{"maths.py", doubling("12")}});
    world.github.lift_faults();
    const Thread thread = settled();
    CHECK(thread.check().conclusion == "success");
    CHECK(thread.reviews.empty());
}

TEST_CASE_FIXTURE(InterruptedScene,
                  "a review survives a rename and revoked tokens, and no secret reaches the disk") {
    stall("", "/info/refs", [&] { open_flawed(); });
    repo.rename(name + "-renamed");
    world.github.revoke_tokens();
    world.github.lift_faults();
    check_reviewed_once();

    std::string kept = world.log();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(world.data_dir())) {
        const std::string file = entry.path().filename();
        if (file == "config" || file == "FETCH_HEAD") kept += read_file(entry.path());
    }
    CHECK(kept.contains("bare = true"));
    CHECK_FALSE(kept.contains(kWebhookSecret));
    CHECK_FALSE(kept.contains("x-access-token"));
    for (const std::string& token : world.github.issued_tokens()) CHECK_FALSE(kept.contains(token));
}

}  // namespace
}  // namespace docent::testing
