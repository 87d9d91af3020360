// A fixed number of signed deliveries on loopback, to docent and to Probot.
#include <atomic>
#include <csignal>
#include <future>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>

#include "checks/system/disk/descriptor.hpp"
#include "checks/system/process/tools.hpp"
#include "tests/bench/rows.hpp"
#include "tests/e2e/support/world.hpp"
#include "webhooks/signature.hpp"

namespace docent::bench {

namespace {

using checks::disk::Descriptor;

constexpr int kConnections = 32;
constexpr int kWarmUp = 4'000;
constexpr int kDeliveries = 10'000;
constexpr int kRounds = 7;
constexpr std::size_t kBodyBytes = 24'000;

/// Invalid if nothing listens.
Descriptor connect_to(int port) {
    Descriptor connection(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket");
    const int on = 1;
    setsockopt(connection.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        return {};
    return connection;
}

/// A client this bare leaves the cores to the server. Returns whether the connection stays open.
bool round_trip(const Descriptor& connection, const std::string& request) {
    static const RE2 kLength(R"((?i)content-length: (\d+))");
    require(send(connection.get(), request.data(), request.size(), 0) == std::ssize(request),
            "the request was cut");
    std::string reply;
    const auto is_whole = [&] {
        const std::size_t body = reply.find("\r\n\r\n");
        std::size_t length = 0;
        if (body == std::string::npos) return false;
        return RE2::PartialMatch(reply, kLength, &length) ? reply.size() >= body + 4 + length
                                                          : reply.ends_with("0\r\n\r\n");
    };
    for (std::array<char, 1024> buffer{}; !is_whole();) {
        const ssize_t count = recv(connection.get(), buffer.data(), buffer.size(), 0);
        require(count > 0, "the server hung up");
        reply.append(buffer.data(), count);
    }
    require(reply.starts_with("HTTP/1.1 20"), reply);
    return !absl::StrContainsIgnoreCase(reply, "connection: close");
}

/// The seconds that each delivery took. Every one has an id of its own.
std::vector<double> deliver(int port, const std::string& path, const std::string& body, int count) {
    static int round = 0;
    const std::string head = fmt::format(
        "POST {} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {}\r\n"
        "X-GitHub-Event: pull_request\r\nX-Hub-Signature-256: {}\r\nX-GitHub-Delivery: bench-{}-",
        path, body.size(), webhooks::signature_of(testing::kWebhookSecret, body), ++round);
    std::vector<double> times(count);
    std::atomic<int> next = 0;
    std::vector<std::future<void>> clients(kConnections);
    for (auto& client : clients) {
        client = std::async(std::launch::async, [&] {
            Descriptor connection = connect_to(port);
            for (int at = next++; at < count; at = next++) {
                const std::string request = fmt::format("{}{}\r\n\r\n{}", head, at, body);
                times[at] = seconds([&] {
                    if (!round_trip(connection, request)) connection = connect_to(port);
                });
            }
        });
    }
    for (auto& client : clients) client.get();
    return times;
}

/// One server, and the worst that its rounds have shown.
struct Receiver {
    pid_t pid;
    int port;
    std::string path;
    double p99_ms = 0;
    double mib = 0;

    double per_second(const std::string& body) {
        std::vector<double> times;
        const double taken = seconds([&] { times = deliver(port, path, body, kDeliveries); });
        p99_ms = std::max(p99_ms, percentile(times, 99) * 1000);
        mib = std::max({mib, resident_mib(pid), peak_mib(pid)});
        return kDeliveries / taken;
    }
};

/// A real payload. Probot does nothing with it, and docent also starts to work its queue off.
std::string sample_body(testing::World& world) {
    testing::Repo repo = world.github.create_repository("example/intake", {{"README.md", "A sample.\n"}});
    repo.open_pull("newcomer", "Reword", {{"README.md", "Reworded.\n"}});
    world.settle();
    const auto deliveries = world.github.deliveries();
    nlohmann::json payload =
        world.github.payload(std::ranges::find(deliveries, "pull_request", &testing::Delivery::event)->guid);
    payload["action"] = "assigned";
    payload["pull_request"]["body"] = "";
    payload["pull_request"]["body"] =
        std::string(kBodyBytes - std::min(kBodyBytes, payload.dump().size()), 'x');
    return payload.dump();
}

}  // namespace

Figures intake() {
    testing::World world;
    const std::string body = sample_body(world);
    const testing::ReservedPort port;
    const testing::Child probot({checks::process::tool("node"), baselines_dir() / "probot/server.js"},
                                {{"APP_ID", std::string(testing::kAppId)},
                                 {"PRIVATE_KEY_PATH", world.github.key_file()},
                                 {"WEBHOOK_SECRET", std::string(testing::kWebhookSecret)},
                                 {"GHE_HOST", world.github.url().substr(std::string_view("http://").size())},
                                 {"GHE_PROTOCOL", "http"},
                                 {"HOST", "127.0.0.1"},
                                 {"PORT", std::to_string(port.number())},
                                 {"NODE_ENV", "production"},
                                 {"LOG_LEVEL", "error"}},
                                baselines_dir() / "probot/log");
    testing::wait_until("Probot to listen", [&] { return connect_to(port.number()).get() >= 0; });
    Receiver ours{world.pid(), world.port(), "/webhook"};
    Receiver theirs{probot.pid(), port.number(), "/api/github/webhooks"};
    for (const Receiver& receiver : {theirs, ours}) deliver(receiver.port, receiver.path, body, kWarmUp);
    const auto their_round = [&] {
        // docent has a backlog by now, and its work on that must not slow Probot.
        kill(ours.pid, SIGSTOP);
        const double rate = theirs.per_second(body);
        kill(ours.pid, SIGCONT);
        return rate;
    };
    const auto [our_rate, their_rate] = in_turns(kRounds, [&] { return ours.per_second(body); }, their_round);
    world.stop(SIGKILL);
    return {{"Durable 24 KB deliveries on 32 connections, beside Probot storing nothing", "/s", our_rate,
             their_rate, at_least(0.75)},
            {"Their 99th percentile, beside the limit", "ms", ours.p99_ms, 100, at_most(1)},
            {"Memory under that load, beside Probot's", "MiB", ours.mib, theirs.mib, at_most(0.5)}};
}

}  // namespace docent::bench
