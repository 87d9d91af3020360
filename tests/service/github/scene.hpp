// A client on a repository of its own, with a clock that the test can move.
#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <string>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "service/github/client.hpp"
#include "tests/e2e/support/fake_github.hpp"

namespace docent::github {

inline testing::FakeGitHub& shared_fake() {
    static testing::FakeGitHub fake;
    return fake;
}

inline std::string unused_name() {
    static int count = 0;
    return fmt::format("owner-{}/project", ++count);
}

struct Scene {
    ~Scene() {
        fake.lift_faults();
        CHECK(fmt::to_string(fmt::join(fake.take_breaches(), "\n")) == "");
    }

    [[nodiscard]] Options options() {
        Options chosen = fake.client_options();
        chosen.now = [this] { return now; };
        return chosen;
    }

    [[nodiscard]] Result<nlohmann::json> comment(const Client& sender, const std::string& text) const {
        return sender.send("POST", fmt::format("/repos/{}/issues/{}/comments", name, issue),
                           {{"body", text}});
    }

    /// How many requests this test has made to a path that holds `part`.
    [[nodiscard]] auto requests_to(std::string_view part) const {
        return std::ranges::count_if(fake.requests() | std::views::drop(earlier_requests),
                                     [&](const auto& request) { return request.path.contains(part); });
    }

    testing::FakeGitHub& fake = shared_fake();
    std::size_t earlier_requests = fake.requests().size();
    std::string name = unused_name();
    testing::Repo repo =
        fake.create_repository(name, {{"read me #1/说明.md", "你好\n"}, {"old.txt", "moved\n"}});
    int issue = repo.open_issue("maintainer", "Board", "Tasks");
    /// Behind the fake's clock, so that a test can move it on without signing tokens in the future.
    std::chrono::system_clock::time_point now = std::chrono::system_clock::now() - std::chrono::minutes(2);
    std::unique_ptr<App> app = App::create(options()).value();
    Client client = app->installation(repo.installation());
};

}  // namespace docent::github
