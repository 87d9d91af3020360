// Both sides of the queue in one process, on a real Valkey. The checks are stand-ins.
#include <future>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "service/github/throttle.hpp"
#include "service/runners/fleet.hpp"
#include "service/runners/runner.hpp"
#include "tests/e2e/runners/machines.hpp"

namespace docent::runners {
namespace {

using namespace std::chrono_literals;
using checks::Report;
using testing::ValkeyServer;
using testing::wait_until;
using Answer = checks::Result<Report>;

const worker::Order kOrder{.repository_id = 7,
                           .repository = "example/shapes",
                           .source = {.url = "https://github.example/example/shapes.git", .number = 3},
                           .request = {.head = std::string(40, 'a')}};

/// Signs its reports with its name, and skips an example for each of `needs` that it lacks.
struct StandIn {
    StandIn(config::ServerSettings given, std::string name, std::vector<std::string> capabilities = {},
            std::vector<std::string> needs = {}, bool held = false)
        : settings(std::move(given)), name(std::move(name)), needs(std::move(needs)), held(held) {
        settings.capabilities = std::move(capabilities);
        runner.emplace(settings, Work{.judge = std::bind_front(&StandIn::judge, this)});
    }

    Answer judge(const worker::Order& order, const worker::Caller& caller) {
        ++started;
        caller.progress({"step", {{"by", name}}});
        while (held) {
            if (github::pause_until(std::chrono::steady_clock::now() + 10ms, caller.stop)) continue;
            ++cancelled;
            return checks::fail(checks::Failure::Kind::Cancelled, "system.cancelled");
        }
        Report report{.base = name, .head = *order.request.head};
        for (const std::string& need : needs) {
            if (!std::ranges::contains(settings.capabilities, need)) report.examples.skipped_for[need] = 1;
        }
        return report;
    }

    config::ServerSettings settings;
    std::string name;
    std::vector<std::string> needs;
    std::atomic<bool> held;
    std::atomic<int> started = 0;
    std::atomic<int> cancelled = 0;
    std::optional<Runner> runner;
};

struct Queue {
    void await_runners(std::size_t count) {
        wait_until("the runners", [&] { return fleet.status().runners.size() == count; });
    }
    std::future<Answer> ask(const worker::Caller& caller = {}) {
        return std::async(std::launch::async, [this, caller] { return fleet.judge(kOrder, caller); });
    }

    ValkeyServer valkey;
    testing::TempDir folder;
    config::ServerSettings settings{
        .data_dir = folder.path(), .check_workers = 1, .queue = valkey.address(), .queue_lease = 1s};
    Fleet fleet{settings};
};

std::string complaint_of(const config::QueueAddress& address) {
    try {
        return Valkey(address).call({"PING"});
    } catch (const QueueError& error) {
        return error.what();
    }
}

TEST_CASE(
    "an encrypted queue is used only with its password, its authority and the name in its certificate") {
    const ValkeyServer valkey(ValkeyServer::Tls::Yes);
    const auto with = [&](const std::function<void(config::QueueAddress&)>& change) {
        config::QueueAddress address = valkey.address();
        change(address);
        return complaint_of(address);
    };
    CHECK(with([](auto& address) { address.database = 2; }) == "PONG");
    CHECK(with([](auto& address) { address.password = "other"; }).starts_with("WRONGPASS"));
    CHECK(with([](auto& address) { address.password = ""; }).starts_with("NOAUTH"));
    CHECK(with([](auto& address) { address.ca_file = ""; }).contains("self-signed"));
    CHECK(with([](auto& address) { address.ca_file += ".gone"; }).contains("no certificate can be read"));
    CHECK(with([](auto& address) { address.host = "localhost"; }).contains("hostname mismatch"));

    const std::string large(3 << 20, '\xFF');
    CHECK((Valkey(valkey.address()).call({"ECHO", large}).get<std::string>() == large));
}

TEST_CASE("an order arrives whole, and one that no server would send is refused") {
    worker::Order order = kOrder;
    order.source.token = "secret";
    order.files = {{"a.py", std::string("caf\xE9\0", 5), true}};
    const auto read = read_order(text_of(order));
    REQUIRE(read);
    CHECK(read->files.at(0).bytes == order.files[0].bytes);
    CHECK(text_of(*read) == text_of(order));

    for (const char* url : {"file:///repository.git", "http://github.example/a.git", "--upload-pack=x", ""}) {
        order.source.url = url;
        CHECK_FALSE(read_order(text_of(order)));
    }
    order = kOrder;
    order.request.base = "--all";
    CHECK_FALSE(read_order(text_of(order)));
    CHECK_FALSE(read_order("{\"token\": \"secret").error().message.args.at("detail").contains("secret"));
}

TEST_CASE("a check goes to the plainest runner with room that has its environment and meets its needs") {
    Kinds kinds{
        {"plain", {.slots = 2}},
        {"gpu", {.offer = {.capabilities = {"GPU"}, .environments = {{"cuda", {"Example/*"}}}}, .slots = 1}},
        {"many", {.offer = {.capabilities = {"GPU", "DISTRIBUTED"}}, .slots = 1}}};
    CHECK(choose_kind(kinds, {"example/a"}) == "plain");
    CHECK(choose_kind(kinds, {"example/a", "", {{"GPU", 1}}}) == "gpu");
    CHECK(choose_kind(kinds, {"example/a", "", {{"GPU", 1}, {"DISTRIBUTED", 1}}}) == "many");
    CHECK(choose_kind(kinds, {"example/a", "cuda"}) == "gpu");
    CHECK_FALSE(choose_kind(kinds, {"example/a", "", {{"XPU", 1}}}));
    CHECK_FALSE(choose_kind(kinds, {"example/a", "cuda", {{"DISTRIBUTED", 1}}}));
    CHECK_FALSE(choose_kind(kinds, {"stranger/a", "cuda"}));
    kinds["plain"].orders = 2;
    CHECK(choose_kind(kinds, {"example/a"}) == "gpu");
    kinds["plain"].offer.environments["auto"] = {"*"};
    CHECK(choose_kind(kinds, {"example/a"}) == "plain");
}

TEST_CASE_FIXTURE(Queue, "a check moves on until a runner has all that its examples need") {
    const std::vector<std::string> both{"DISTRIBUTED", "XPU"};
    const StandIn one(settings, "one", {"XPU"}, both);
    const StandIn other(settings, "other", {"DISTRIBUTED"}, both);
    const StandIn whole(settings, "whole", both, both);
    await_runners(3);
    CHECK(ask().get()->base == "whole");
}

TEST_CASE_FIXTURE(Queue, "no job is started until a runner has room for it") {
    CHECK_FALSE(fleet.has_room(0));
    const StandIn one(settings, "one");
    await_runners(1);
    CHECK(fleet.has_room(1));
    CHECK_FALSE(fleet.has_room(2));
}

TEST_CASE_FIXTURE(Queue,
                  "a long check stays with its runner, tells its progress, and stops when it is withdrawn") {
    StandIn one(settings, "one");
    StandIn other(settings, "other");
    one.held = other.held = true;
    await_runners(2);
    const std::stop_source stop;
    std::atomic<int> steps = 0;
    auto answer = ask({.stop = stop.get_token(), .progress = [&](const auto&) { ++steps; }});
    wait_until("a step", [&] { return steps == 1; });
    std::this_thread::sleep_for(3 * settings.queue_lease);
    CHECK(one.started + other.started == 1);

    std::stop_source(stop).request_stop();
    CHECK(answer.get().error().kind == checks::Failure::Kind::Cancelled);
    wait_until("the runner to stop", [&] { return one.cancelled + other.cancelled == 1; });
    CHECK(Valkey(valkey.address()).call({"XLEN", stream_key(kind_of(offer_of(settings)))}) == 0);
}

TEST_CASE_FIXTURE(Queue,
                  "a check that Valkey lost is sent again, and runners that stop hand it on unblamed") {
    std::optional<StandIn> runner(std::in_place, settings, "first");
    runner->held = true;
    await_runners(1);
    auto answer = ask();
    wait_until("the check", [&] { return runner->started == 1; });
    valkey.kill();
    valkey.start();
    wait_until("the check once more", [&] { return runner->started == 2; });
    for (int stopped = 0; stopped < kMaxDeaths; ++stopped) {
        runner.emplace(settings, "next", std::vector<std::string>{}, std::vector<std::string>{}, true);
        wait_until("the next runner to have it", [&] { return runner->started == 1; });
    }
    runner->held = false;
    CHECK(answer.get().value().base == "next");
}

TEST_CASE_FIXTURE(Queue, "when the capable runner goes for good, its examples are skipped for want of it") {
    const StandIn plain(settings, "plain", {}, {"GPU"});
    std::optional<StandIn> capable(std::in_place, settings, "capable", std::vector<std::string>{"GPU"});
    await_runners(2);
    CHECK(ask().get().value().base == "capable");

    capable->held = true;
    auto answer = ask();
    wait_until("the capable runner", [&] { return capable->started == 2; });
    capable.reset();
    const Report report = answer.get().value();
    CHECK(report.base == "plain");
    CHECK(report.examples.skipped_for.contains("GPU"));
}

TEST_CASE_FIXTURE(Queue, "an environment that no runner has is named, and what is no ticket is thrown away") {
    const StandIn plain(settings, "plain");
    await_runners(1);
    Valkey(valkey.address())
        .transact({{"XADD", stream_key(kind_of(offer_of(settings))), "*", "what", "ever"},
                   {"SET", runner_key("odd"), "[1"}});
    CHECK(ask().get().value().base == "plain");
    worker::Order order = kOrder;
    order.request.environment = "docs";
    CHECK(fleet.judge(order, {}).error().message.key == "runners.no_environment");
}

}  // namespace
}  // namespace docent::runners
