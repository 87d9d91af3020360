// A GitHub that can be reached only through a proxy, under a private certificate authority.
#include <csignal>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/e2e/support/world.hpp"
#include "tests/support/locations.hpp"

namespace docent::testing {
namespace {

TEST_CASE("HTTPS_PROXY and SSL_CERT_FILE serve both the API and git, and doctor names what is amiss") {
    const TempDir folder;
    Child authority(
        {tools_dir() / "bin/openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
         "-noenc", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
         folder / "key.pem", "-out", folder / "certificate.pem"},
        {}, folder / "log");
    REQUIRE(authority.wait() == 0);

    World world;
    const ReservedPort gate;
    const ReservedPort closed;
    const Child proxy(
        {tools_dir() / "bin/python", "-I", source_dir() / "tests/e2e/operations/tunnel.py", folder.path(),
         std::to_string(gate.number()), world.github.url().substr(world.github.url().rfind(':') + 1)},
        {}, folder / "log");
    wait_until("the proxy", [&] { return read_file(folder / "log").contains("listening"); });
    world.stop(SIGTERM);
    world.settings.erase("DOCENT_GITHUB_API_URL");
    world.settings["DOCENT_GITHUB_URL"] = fmt::format("https://127.0.0.1:{}", closed.number());
    world.settings["HTTPS_PROXY"] = fmt::format("http://docent:p%40ss@127.0.0.1:{}", gate.number());
    world.settings["SSL_CERT_FILE"] = folder / "certificate.pem";
    world.start();

    Repo repo = world.github.create_repository("example/walled", {{"a.py", ""}}, true);
    const int pull = repo.open_pull("user-a", "Explain", {{"README.md", "Words.\n"}});
    world.settle();
    CHECK(repo.thread(pull).check().conclusion == "success");
    CHECK_FALSE(read_file(folder / "log").contains("password went"));

    const std::string wrong = fmt::format("http://docent:wrong@127.0.0.1:{}", gate.number());
    CHECK(world.run({"doctor"}, {{"HTTPS_PROXY", wrong}}).output.contains("HTTPS_PROXY answered 407"));
}

}  // namespace
}  // namespace docent::testing
