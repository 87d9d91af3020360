#include "service/operations/setup/flow.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::operations {
namespace {

TEST_CASE("the App asks for no write access to code, and is public only if it has guests") {
    const auto manifest =
        nlohmann::json::parse(manifest_for({.name = "a", .public_url = "https://d.example"}, "back"));
    CHECK(manifest["default_permissions"]["contents"] == "write");
    CHECK(nlohmann::json::parse(manifest_for({.pushes = false}, "back"))["default_permissions"]["contents"] ==
          "read");
    CHECK(manifest["hook_attributes"]["url"] == "https://d.example/webhook");
    CHECK(manifest["public"] == false);
    CHECK(nlohmann::json::parse(manifest_for({.guests = {"other"}}, "back"))["public"] == true);
}

TEST_CASE("a link that has run out of time opens no form") {
    const testing::TempDir folder;
    const auto app = github::App::create({}).value();
    SetupFlow flow({.name = "\"><script>", .public_url = "https://d.example"}, {}, folder / "docent.env",
                   app->anonymous());
    const std::string link = flow.public_link();
    const auto open = [&] {
        return flow.routes().front().handle({.query = {{"key", link.substr(link.find('=') + 1)}}});
    };
    CHECK(open().status == 200);
    CHECK(!open().body.contains("<script>"));
    CHECK(testing::failure_key(flow.wait(std::chrono::milliseconds(0))) == "setup.expired");
    CHECK(open().status == 410);
}

}  // namespace
}  // namespace docent::operations
