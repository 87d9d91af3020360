// A fixed number of signed deliveries on loopback, to docent and to Probot.
#include <atomic>
#include <csignal>
#include <future>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>

#include "checks/disk/descriptor.hpp"
#include "checks/process/tools.hpp"
#include "tests/bench/rows.hpp"
#include "tests/e2e/support/world.hpp"
#include "webhooks/signature.hpp"

namespace docent::bench {

namespace {

using checks::disk::Descriptor;

constexpr int kConnections = 32;
constexpr int kWarmUp = 4'000;
constexpr int kDeliveries = 20'000;
constexpr std::size_t kBodyBytes = 24'000;

struct Load {
    double per_second;
    double p99_ms;
    double mib;
};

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
    const std::string head = fmt::format(
        "POST {} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {}\r\n"
        "X-GitHub-Event: pull_request\r\nX-Hub-Signature-256: {}\r\nX-GitHub-Delivery: bench-{}-",
        path, body.size(), webhooks::signature_of(testing::kWebhookSecret, body), count);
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

Load load_on(pid_t pid, int port, const std::string& path, const std::string& body) {
    deliver(port, path, body, kWarmUp);
    std::vector<double> times;
    const double taken = seconds([&] { times = deliver(port, path, body, kDeliveries); });
    return {kDeliveries / taken, percentile(times, 99) * 1000, resident_mib(pid)};
}

/// A real payload, about something that neither server acts on.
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
    const Load ours = load_on(world.pid(), world.port(), "/webhook", body);
    world.stop(SIGKILL);

    const testing::Child probot({checks::process::tool("node"), baselines_dir() / "probot/server.js"},
                                {{"APP_ID", std::string(testing::kAppId)},
                                 {"PRIVATE_KEY_PATH", world.github.key_file()},
                                 {"WEBHOOK_SECRET", std::string(testing::kWebhookSecret)},
                                 {"GHE_HOST", world.github.url().substr(std::string_view("http://").size())},
                                 {"GHE_PROTOCOL", "http"},
                                 {"HOST", "127.0.0.1"},
                                 {"PORT", std::to_string(world.port())},
                                 {"NODE_ENV", "production"},
                                 {"LOG_LEVEL", "error"}},
                                baselines_dir() / "probot/log");
    testing::wait_until("Probot to listen", [&] { return connect_to(world.port()).get() >= 0; });
    const Load theirs = load_on(probot.pid(), world.port(), "/api/github/webhooks", body);
    return {{"Durable 24 KB deliveries on 32 connections, beside Probot storing nothing", "/s",
             ours.per_second, theirs.per_second, at_least(0.75)},
            {"Their 99th percentile, beside the limit", "ms", ours.p99_ms, 100, at_most(1)},
            {"Memory under that load, beside Probot's", "MiB", ours.mib, theirs.mib, at_most(0.5)}};
}

}  // namespace docent::bench
