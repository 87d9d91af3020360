#include "service/github/readers.hpp"

#include "service/github/registration.hpp"
#include "service/github/url.hpp"
#include "tests/service/github/scene.hpp"

namespace docent::github {
namespace {

using testing::File;

TEST_CASE_FIXTURE(Scene, "a file is read whatever its name, and a missing one is nothing") {
    CHECK(get_file(client, name, "read me #1/说明.md").value() == "你好\n");
    CHECK(get_file(client, name, "absent").value() == std::nullopt);

    const std::string before = get_branch_head(client, name, "main").value();
    const std::string long_text(5000, 'x');
    repo.commit({{"old.txt", long_text}, {"empty", ""}, {"large", std::string((1 << 20) + 1, 'x')}});
    CHECK(get_file(client, name, "old.txt").value() == long_text);
    CHECK(get_file(client, name, "old.txt", before).value() == "moved\n");
    CHECK(get_file(client, name, "empty").value() == "");
    CHECK(get_file(client, name, "large").error().message.contains("1 MB"));
}

TEST_CASE_FIXTURE(Scene, "a pull request's files come with their patches and former names") {
    const int number = repo.open_pull("newcomer", "Mixed",
                                      {{"a.py", "x = 1\n"},
                                       {"b.bin", std::string(3, '\0')},
                                       {"new.txt", "moved\n"},
                                       {"old.txt", File::deleted()}});
    const auto files = list_pull_files(client, name, number).value();
    REQUIRE(files.size() == 3);
    CHECK(files[0].patch == "@@ -0,0 +1 @@\n+x = 1");
    CHECK_FALSE(files[1].patch);
    CHECK(files[2].previous_path == "old.txt");
}

TEST_CASE_FIXTURE(Scene, "looking for some of a pull request's files ends at the page that has the last") {
    testing::Files files;
    for (int n = 100; n < 350; ++n) files.emplace(fmt::format("{}.txt", n), "text\n");
    const int number = repo.open_pull("newcomer", "Many", files);
    const auto found = find_pull_files(client, name, number, {"100.txt", "250.txt"}).value();
    REQUIRE(found.size() == 2);
    CHECK(found[1].path == "250.txt");
    CHECK(requests_to("/files") == 2);
}

TEST_CASE_FIXTURE(Scene, "a merged pull request is read after its fork is gone") {
    const int number = repo.open_pull("newcomer", "Add a", {{"a.py", ""}});
    repo.review(number, "maintainer");
    repo.merge(number);
    repo.delete_fork(number);
    const PullRequest pull = get_pull(client, name, number).value();
    CHECK(pull.merged());
    CHECK(pull.head.sha == repo.thread(number).head);
    CHECK(pull.head.repository_id == 0);
    CHECK(list_reviews(client, name, number).value().at(0).state == "approved");
    CHECK(list_pulls(client, name).value().empty());
    CHECK(list_pulls(client, name, StateFilter::closed).value().size() == 1);
    CHECK(list_issues(client, name, StateFilter::all, "newcomer").value().at(0).is_pull);
}

TEST_CASE_FIXTURE(Scene, "only write access makes a maintainer") {
    repo.set_role("helper", "triage");
    CHECK(get_permission(client, name, "maintainer").value() == Permission::write);
    CHECK(get_permission(client, name, "helper").value() == Permission::read);
    CHECK(get_permission(client, name, "nobody").value() == Permission::none);
    CHECK(get_user(client, "HELPER").value()->login == "helper");
    CHECK(get_user(client, testing::kBot).value()->is_bot);
    CHECK_FALSE(get_user(client, "nobody").value());
}

TEST_CASE_FIXTURE(Scene, "the App reads its own settings and installations") {
    CHECK(app->bot_login().value() == testing::kBot);
    CHECK(get_registration(app->as_app()).value().permissions.at("checks") == "write");
    CHECK(get_installation(app->as_app(), name).value().id == repo.installation());
    CHECK(list_installations(app->as_app()).value().back().id == repo.installation());
    CHECK(list_repositories(client).value().at(0).id == repo.id());
}

TEST_CASE_FIXTURE(Scene, "a failed delivery is listed and can be asked for again") {
    const testing::ReservedPort nobody;
    fake.connect(nobody.number(), "secret");
    repo.comment(issue, "newcomer", "Hello");
    fake.drain_deliveries();
    const Delivery failed = list_deliveries(app->as_app(), {}).value().at(0);
    CHECK_FALSE(failed.succeeded());
    CHECK(list_deliveries(app->as_app(), failed.delivered_at + std::chrono::seconds(1)).value().empty());

    CHECK(redeliver(app->as_app(), failed.id));
    CHECK(fake.drain_deliveries() == 2);
    CHECK(fake.deliveries().back().guid == failed.guid);
    fake.connect(0, "");
}

TEST_CASE("a manifest's code gives the credentials once, and shows in no error") {
    testing::FakeGitHub fake;
    const nlohmann::json manifest{
        {"url", fake.url()}, {"hook_attributes", {{"url", fake.url()}}}, {"redirect_url", "/back"}};
    const auto created =
        Transport(fake.url()).send({"POST", "/settings/apps/new", {}, "manifest=" + encode(manifest.dump())});
    const std::string code =
        created.value().header("location").substr(std::string_view("/back?code=").size());

    const auto app =
        App::create({.api_url = fake.api_url(), .web_url = fake.url(), .write_interval = {}}).value();
    CHECK(convert_manifest(app->anonymous(), code).value().private_key ==
          testing::read_file(fake.key_file()));
    const Error again = convert_manifest(app->anonymous(), code).error();
    CHECK(again.not_found());
    CHECK_FALSE(again.message.contains(code));
}

}  // namespace
}  // namespace docent::github
