// What arrives at /webhook.
#include <nlohmann/json.hpp>

#include "service/github/url.hpp"
#include "tests/e2e/review/scene.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

constexpr std::size_t kMaxDeliveryBytes = std::size_t{25} << 20;

struct IntakeScene : Scene {
    /// Opens a pull request whose delivery is left to the test, and returns a payload for it.
    json open_unannounced() {
        world.settle();
        world.github.connect(0, kWebhookSecret);
        pull = repo.open_pull("newcomer", "A change", prose());
        world.github.connect(world.port(), kWebhookSecret);
        return {{"action", "opened"},
                {"pull_request", {{"number", pull}, {"user", nullptr}, {"body", nullptr}, {"head", nullptr}}},
                {"repository", {{"id", repo.id()}, {"full_name", repo.full_name()}}},
                {"installation", {{"id", repo.installation()}}},
                {"sender", nullptr}};
    }
};

TEST_CASE_FIXTURE(IntakeScene, "only a signed delivery is acted on, and null fields do not stop it") {
    const std::string body = open_unannounced().dump();
    CHECK(world.deliver("pull_request", body, {{"X-Hub-Signature-256", "sha256=" + std::string(64, '0')}}) ==
          401);
    CHECK(world.request({"POST", "/webhook", {{"X-GitHub-Event", "pull_request"}}, body}).status == 401);
    CHECK(settled().check_runs.empty());

    CHECK(world.deliver("pull_request", body) == 202);
    CHECK(settled().check().conclusion == "success");
}

TEST_CASE_FIXTURE(IntakeScene, "a form-encoded delivery is acted on, however long") {
    json payload = open_unannounced();
    payload["padding"] = std::string(50'000, ' ');
    CHECK(world.deliver("pull_request", "payload=" + github::encode(payload.dump()),
                        {{"Content-Type", "application/x-www-form-urlencoded"}}) == 202);
    CHECK(settled().check().conclusion == "success");
}

TEST_CASE_FIXTURE(Scene, "a delivery that cannot be read is logged with its cause and blocks nothing") {
    const std::map<std::string, std::string> bodies{{"malformed", "{\"action\": "},
                                                    {"not a JSON object", "null"},
                                                    {"nested", std::string(1'000'000, '[')},
                                                    {"pull_request.number", "{\"pull_request\": null}"}};
    for (const auto& [cause, body] : bodies) CHECK(world.deliver("pull_request", body) == 202);
    CHECK(world.deliver("an_event_of_the_future", "{}") == 202);
    CHECK(open(prose()).check().conclusion == "success");
    for (const auto& [cause, body] : bodies) CHECK_MESSAGE(world.log().contains(cause), cause);
}

TEST_CASE_FIXTURE(Scene,
                  "a body is taken up to 25 MiB, and a longer or chunked one is refused on its headers") {
    CHECK(world.deliver("ping", std::string(kMaxDeliveryBytes, 'x')) == 202);
    CHECK(world.deliver("ping", "{}", {{"Content-Length", std::to_string(kMaxDeliveryBytes + 1)}}) == 413);
    CHECK(world.deliver("ping", "2\r\n{}\r\n0\r\n\r\n", {{"Transfer-Encoding", "chunked"}}) == 400);
    CHECK(world.deliver("ping", "", {{"Transfer-Encoding", "chunked"}}) == 411);
    CHECK(world.deliver("ping", "{}") == 202);
}

TEST_CASE_FIXTURE(Scene, "an owner who is not allowed gets nothing run and nothing asked") {
    repo = world.github.create_repository("stranger/" + name, prose());
    CHECK(open({{"maths.py", doubling("13")}}).check_runs.empty());
    CHECK(world.github.deliveries().back().status_code == 202);
    CHECK(std::ranges::none_of(world.github.requests(),
                               [](const auto& request) { return request.path.contains("stranger"); }));
}

}  // namespace
}  // namespace docent::testing
