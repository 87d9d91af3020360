#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>

#include <arpa/inet.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include "checks/system/disk/descriptor.hpp"
#include "checks/system/process/tools.hpp"
#include "storage/backup.hpp"
#include "storage/deliveries.hpp"
#include "tests/e2e/support/world.hpp"
#include "tests/support/locations.hpp"
#include "webhooks/signature.hpp"

namespace docent::testing {
namespace {

namespace fs = std::filesystem;
using checks::disk::Descriptor;

Descriptor connect_to(int port) {
    Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket");
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    REQUIRE(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    return socket;
}

bool still_waits(const Descriptor& socket) {
    pollfd watch{.fd = socket.get(), .events = POLLIN};
    return ::poll(&watch, 1, 0) == 0;
}

// A server that is short of threads would answer only after it had timed some of them out.
TEST_CASE("a webhook is acknowledged while 500 idle or slow connections are all still open") {
    World world;
    const std::array<std::string_view, 3> beginnings{
        "", "POST /webhook HTTP/1.1\r\nHost: doc",
        "POST /webhook HTTP/1.1\r\nHost: docent\r\nContent-Length: 9000\r\n\r\n{"};
    // A busy machine may take so long that the server's patience with them ends first: then it is tried
    // again.
    wait_until("an acknowledgement among 500 open connections", [&] {
        std::vector<Descriptor> sockets;
        for (std::size_t i = 0; i < 500; ++i)
            sockets.emplace_back(connect_to(world.port())).write(beginnings.at(i % 3));
        const auto start = std::chrono::steady_clock::now();
        github::Transport fresh(world.url());
        const std::string body = R"({"zen": "Keep it simple."})";
        const auto reply =
            fresh.send({"POST",
                        "/webhook",
                        {{"X-GitHub-Event", "ping"},
                         {"X-GitHub-Delivery", "crowded"},
                         {"X-Hub-Signature-256", webhooks::signature_of(kWebhookSecret, body)}},
                        body});
        MESSAGE("acknowledged in ", (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1),
                " ms");
        CHECK(reply.value().status == 202);
        return std::ranges::all_of(sockets, still_waits);
    });
}

/// Serves from a real file system of 8 MiB. When docent has ended, what it left is copied to the World's
/// folder.
class SmallDisk {
public:
    explicit SmallDisk(World& world) {
        fs::create_directory(folder_ / "disk");
        Variables settings = world.settings;
        settings["DOCENT_DATA_DIR"] = folder_ / "disk/data";
        const std::string script = R"("$1" serve & echo $! >"$2/pid"; wait; cp -r "$DOCENT_DATA_DIR" "$3")";
        shell_.emplace(
            std::vector<std::string>{checks::process::tool("bwrap"), "--die-with-parent", "--dev-bind", "/",
                                     "/", "--size", "8388608", "--tmpfs", folder_ / "disk", "/bin/sh", "-c",
                                     script, "sh", docent_binary(), folder_.path(), world.data_dir()},
            settings, folder_ / "log");
        wait_until("docent to start", [&] {
            if (!shell_->running()) throw std::runtime_error(read_file(folder_ / "log"));
            return world.get("/healthz").status == 200;
        });
        pid_ = std::stoi(read_file(folder_ / "pid"));
    }
    ~SmallDisk() {
        ::kill(pid_, SIGKILL);
        shell_->wait();
    }
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;

    /// A file on that disk, as seen from outside.
    [[nodiscard]] fs::path ballast() const {
        return fmt::format("/proc/{}/root{}/disk/ballast", pid_, folder_.path().string());
    }

private:
    TempDir folder_;
    std::optional<Child> shell_;
    pid_t pid_ = 0;
};

TEST_CASE(
    "a full disk gives 503, loses nothing that was acknowledged, and needs no restart once there is room") {
    World world;
    world.stop(SIGTERM);
    fs::remove_all(world.data_dir());
    std::vector<std::string> acknowledged;
    const auto deliver = [&] {
        const std::string guid = fmt::format("delivery-{}", acknowledged.size());
        const int status = world.deliver("ping", fmt::format(R"({{"zen": "{:x<50000}"}})", ""),
                                         {{"X-GitHub-Delivery", guid}});
        if (status == 202) acknowledged.push_back(guid);
        return status;
    };
    {
        const SmallDisk disk(world);
        CHECK(deliver() == 202);
        std::ofstream(disk.ballast()) << std::string(8U << 20U, 'x');
        int status = 202;
        while (status == 202 && acknowledged.size() < 200) status = deliver();
        CHECK(status == 503);
        CHECK(deliver() == 503);
        CHECK(world.get("/api/v1/dashboard").status == 200);
        CHECK(world.get("/readyz").status == 503);
        fs::remove(disk.ballast());
        CHECK(world.get("/readyz").status == 200);
        CHECK(deliver() == 202);
        wait_until("the queue to empty",
                   [&] { return world.get("/readyz").body.contains(R"("pending":0)"); });
        std::ofstream(disk.ballast()) << std::string(8U << 20U, 'x');
        std::ignore = deliver();
    }
    const fs::path file = world.data_dir() / "docent.db";
    CHECK(storage::verify_database(file).error_or("whole") == "whole");
    const storage::SystemClock clock;
    storage::Database::open(file, clock).value()->read([&](const storage::Transaction& transaction) {
        for (const std::string& guid : acknowledged) CHECK(storage::has_delivery(transaction, guid));
    });
}

}  // namespace
}  // namespace docent::testing
