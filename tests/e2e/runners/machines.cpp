#include "tests/e2e/runners/machines.hpp"

#include <csignal>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/runners/valkey.hpp"
#include "tests/support/locations.hpp"

namespace docent::testing {

ValkeyServer::ValkeyServer(Tls tls) : tls_(tls) {
    if (tls == Tls::Yes) {
        Child({tools_dir() / "bin/openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
               "/CN=queue", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", folder_ / "key.pem", "-out",
               folder_ / "certificate.pem"},
              {}, folder_ / "log")
            .wait();
    }
    start();
}

void ValkeyServer::start() {
    std::vector<std::string> argv{tools_dir() / "bin/valkey-server",
                                  "--bind",
                                  "127.0.0.1",
                                  "--save",
                                  "",
                                  "--dir",
                                  folder_.path(),
                                  "--requirepass",
                                  kQueuePassword,
                                  "--port"};
    if (tls_ == Tls::Yes) {
        argv.insert(argv.end(), {"0", "--tls-cert-file", folder_ / "certificate.pem", "--tls-key-file",
                                 folder_ / "key.pem", "--tls-auth-clients", "no", "--tls-port"});
    }
    argv.push_back(std::to_string(port_.number()));
    process_.emplace(argv, Variables{}, folder_ / "log");
    wait_until("Valkey to start", [&] {
        if (!process_->running()) throw std::runtime_error(read_file(folder_ / "log"));
        try {
            return runners::Valkey(address()).call({"PING"}) == "PONG";
        } catch (const runners::QueueError& error) {
            if (!std::string_view(error.what()).contains("Connection refused")) throw;
            return false;
        }
    });
}

void ValkeyServer::kill() {
    process_.reset();
}

std::string ValkeyServer::url() const {
    return fmt::format("redis{}://:{}@127.0.0.1:{}", tls_ == Tls::Yes ? "s" : "",
                       absl::StrReplaceAll(kQueuePassword, {{" ", "%20"}}), port_.number());
}

config::QueueAddress ValkeyServer::address() const {
    return {.host = "127.0.0.1",
            .port = port_.number(),
            .password = kQueuePassword,
            .encrypted = tls_ == Tls::Yes,
            .loopback = true,
            .ca_file = folder_ / "certificate.pem"};
}

RunnerProcess::RunnerProcess(Variables settings) : settings_(std::move(settings)) {
    settings_.insert({{"HOME", folder_.path()}, {"DOCENT_DATA_DIR", data_dir()}});
    write_file(folder_ / "log", "");
    start();
}

void RunnerProcess::start() {
    const int before = times_logged("takes checks from");
    process_.emplace(std::vector<std::string>{docent_binary(), "runner"}, settings_, folder_ / "log");
    wait_until("a runner to start", [&] {
        if (!process_->running()) throw std::runtime_error(log());
        return times_logged("takes checks from") > before;
    });
}

int RunnerProcess::stop(int signal) {
    process_->signal(signal);
    return process_->wait();
}

int RunnerProcess::times_logged(std::string_view text) const {
    const std::vector<std::string> pieces = absl::StrSplit(log(), text);
    return static_cast<int>(pieces.size()) - 1;
}

}  // namespace docent::testing
