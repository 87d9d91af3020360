#include "service/github/readers.hpp"
#include "tests/service/github/scene.hpp"

namespace docent::github {
namespace {

struct Narrowed : Scene {
    /// What the newest token may write, and where.
    [[nodiscard]] std::string last_writes() const {
        const nlohmann::json grant = fake.control("grants", {}).back();
        CHECK(grant.at("repository_ids") == nlohmann::json::array({repo.id()}));
        std::string names;
        for (const auto& [name, level] : grant.at("permissions").items()) {
            if (level == "write") names += name + " ";
        }
        return names;
    }

    Client narrowed = client.within(repo.id());
};

TEST_CASE_FIXTURE(Narrowed, "a token reaches one repository, and writes only what its request does") {
    REQUIRE(get_issue(narrowed, name, issue));
    CHECK(last_writes().empty());
    REQUIRE(comment(narrowed, "Hello"));
    CHECK(last_writes() == "issues pull_requests ");
    REQUIRE(narrowed.send("POST", "/repos/" + name + "/check-runs",
                          {{"name", "docent"}, {"head_sha", repo.commit({{"a", ""}})}}));
    CHECK(last_writes() == "checks ");
    REQUIRE(narrowed.git_access(name));
    CHECK(fake.control("grants", {}).back().at("permissions") ==
          nlohmann::json{{"contents", "read"}, {"metadata", "read"}});

    const auto sibling = fake.create_repository(name + "-secret", {{"a", ""}}, true);
    CHECK(get_repository(client, sibling.full_name()));
    CHECK(get_repository(narrowed, sibling.full_name()).error().not_found());
}

TEST_CASE_FIXTURE(Narrowed,
                  "a permission that the installation lacks stops only what needs it, until it is granted") {
    nlohmann::json permissions{{"metadata", "read"}, {"issues", "read"}};
    repo.accept({{"permissions", permissions}});
    CHECK(get_issue(narrowed, name, issue));
    CHECK(comment(narrowed, "Hello").error().message.contains("needs issues=write"));
    permissions["issues"] = "write";
    repo.accept({{"permissions", permissions}});
    app->forget_tokens(repo.installation());
    CHECK(comment(narrowed, "Hello"));
}

TEST_CASE_FIXTURE(Narrowed, "a repository that the installation does not have yet is worth a retry") {
    repo.deselect();
    CHECK(get_issue(narrowed, name, issue).error().kind == Error::Kind::retry);
    repo.install();
    CHECK(get_issue(narrowed, name, issue));
}

}  // namespace
}  // namespace docent::github
