// Holds the Dockerfile to what can be tried without a Docker engine.
#include <atomic>

#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"
#include "service/http/server.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent {
namespace {

/// The arguments of each instruction of that name, in order.
std::vector<std::string> instructions(const std::string& name) {
    const std::string text =
        absl::StrReplaceAll(testing::read_file(testing::source_dir() / "Dockerfile"), {{"\\\n", ""}});
    const RE2 instruction("(?m)^" + name + " (.*)");
    std::vector<std::string> found;
    std::string_view rest = text;
    for (std::string arguments; RE2::FindAndConsume(&rest, instruction, &arguments);)
        found.push_back(arguments);
    return found;
}

TEST_CASE("the image is what ./dev install leaves, at the same prefix, run by an ordinary user") {
    CHECK(instructions("RUN").at(0) == "/source/dev install /opt/docent");
    CHECK(std::ranges::contains(instructions("COPY"), std::string("--from=build /opt/docent /opt/docent")));
    CHECK(instructions("USER").back() == "10001");
}

TEST_CASE("the image's health check passes only while /healthz answers 200") {
    std::atomic<int> status = 200;
    const auto answer = [&](const http::Request&) { return http::Response{.status = status}; };
    const auto server = http::Server::start("127.0.0.1", 0, {{.path = "/healthz", .handle = answer}});
    REQUIRE(server);

    const std::string line =
        absl::StrReplaceAll(instructions("HEALTHCHECK").at(0),
                            {{"/opt/docent/lib/docent/tools", checks::process::tools_dir().native()},
                             {"3000", std::to_string((*server)->port())}});
    const checks::process::Command command{.argv = nlohmann::json::parse(line.substr(line.find('[')))};
    CHECK(checks::process::run(command).value().exit_code == 0);
    status = 503;
    CHECK(checks::process::run(command).value().exit_code == 1);
}

}  // namespace
}  // namespace docent
