#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "service/github/url.hpp"
#include "tests/e2e/support/world.hpp"
#include "tests/support/locations.hpp"

namespace docent::testing {
namespace {

namespace fs = std::filesystem;

std::string part_of(const std::string& text, const RE2& pattern) {
    std::string part;
    RE2::PartialMatch(text, pattern, &part);
    return part;
}

github::HttpResponse visit(const std::string& url, github::HttpRequest request = {}) {
    const github::Url parts = github::parse_url(url).value();
    request.target = parts.target;
    return github::Transport(parts.origin).send(request).value_or(github::HttpResponse());
}

/// A machine on which docent has never run.
struct NewMachine {
    NewMachine() { fake.connect(port.number(), kWebhookSecret); }

    [[nodiscard]] std::unique_ptr<Child> start(std::vector<std::string> arguments,
                                               const std::string& log) const {
        arguments.insert(arguments.begin(), docent_binary());
        const Variables variables{{"HOME", home.path()},
                                  {"DOCENT_LISTEN", fmt::format("127.0.0.1:{}", port.number())}};
        return std::make_unique<Child>(arguments, variables, home / log);
    }

    /// The one that leads straight to the port.
    [[nodiscard]] std::string await_link() const {
        std::string link;
        wait_until("the link", [&] {
            return !(link = part_of(read_file(home / "setup"), R"((http://127\S+)\n)")).empty();
        });
        return link;
    }

    /// Does what a browser would. Returns where GitHub sends it back to.
    static std::string submit_form(const std::string& link) {
        const std::string page = visit(link).body;
        const std::string manifest =
            absl::StrReplaceAll(part_of(page, R"re(value="([^"]+)")re"), {{"&quot;", "\""}, {"&amp;", "&"}});
        return visit(part_of(page, R"re(action="([^"]+)")re"),
                     {.method = "POST", .body = "manifest=" + github::encode(manifest)})
            .header("location");
    }

    FakeGitHub fake;
    ReservedPort port;
    TempDir home;
    fs::path data = home / ".local/share/docent";
    std::string origin = fmt::format("http://127.0.0.1:{}", port.number());
    std::vector<std::string> setup{"setup", "--url", "https://docent.example", "--github-url", fake.url()};
};

TEST_CASE_FIXTURE(NewMachine,
                  "setup leaves private credentials with which the service starts, and cannot be repeated") {
    setup.insert(setup.end(), {"--org", "Example", "--allow", "guest", "--packages", "conda-forge"});
    const auto flow = start(setup, "setup");
    const auto done = visit(submit_form(await_link()));
    CHECK(done.status == 200);
    CHECK(done.body.contains("/installations/new"));
    REQUIRE(flow->wait() == 0);

    const std::string stored = read_file(data / "docent.env");
    CHECK(stored.contains("DOCENT_ALLOWED_OWNERS=example,guest\n"));
    CHECK(stored.contains("DOCENT_PACKAGES=conda-forge\n"));
    for (const fs::path& file : {data / "docent.env", data / fmt::format("app-{}.pem", kAppId)}) {
        CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    }
    for (const std::string& shown : {done.body, read_file(home / "setup")})
        CHECK(!shown.contains(kWebhookSecret));

    CHECK(start(setup, "again")->wait() == 2);
    CHECK(read_file(data / "docent.env") == stored);

    const auto service = start({"serve"}, "serve");
    wait_until("the service", [&] { return visit(origin + "/healthz").status == 200; });
    fake.create_repository("example/first", {{"a.py", ""}});
    wait_until("the installation",
               [&] { return visit(origin + "/api/v1/dashboard").body.contains("example/first"); });
    CHECK(visit(origin + "/setup").status == 404);
}

TEST_CASE_FIXTURE(NewMachine, "without the printed link nobody opens or completes the set-up, or spoils it") {
    write_file(data / "docent.env", "DOCENT_CHECK_WORKERS=4");
    const auto flow = start(setup, "setup");
    const std::string link = await_link();
    const std::string way_back = submit_form(link);
    const std::string code = part_of(way_back, R"(code=(\w+))");
    const std::string state = part_of(way_back, R"(state=(\w+))");

    for (const std::string& target :
         {std::string("/setup"), std::string("/setup?key="), "/setup/done?code=" + code,
          fmt::format("/setup/done?code={}&state={:0<40}", code, "")}) {
        const auto refused = visit(origin + target);
        CHECK(refused.status == 403);
        CHECK(!refused.body.contains(state));
    }
    CHECK(visit(origin + "/setup/done?code=stale&state=" + state).status == 502);
    CHECK(start(setup, "second")->wait() == 2);
    CHECK(read_file(home / "second").contains("under way"));

    CHECK(visit(way_back).status == 200);
    CHECK(flow->wait() == 0);
    CHECK(read_file(data / "docent.env").starts_with("DOCENT_CHECK_WORKERS=4\n"));
    CHECK(read_file(data / "docent.env").contains("DOCENT_ALLOWED_OWNERS=operator\n"));
}

}  // namespace
}  // namespace docent::testing
