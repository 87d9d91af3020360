#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "storage/campaign_tasks.hpp"
#include "tests/service/dashboard/sample/data.hpp"
#include "tests/service/dashboard/sample/site.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

json parts_in(const json& tasks) {
    json parts = json::object();
    for (const json& task : tasks) parts[task["id"].get<std::string>()] = task["part"];
    return parts;
}

TEST_CASE_FIXTURE(Samples, "a contributor is credited with their own work, and lost claims are listed") {
    scratch.database->write([](storage::Transaction& transaction) {
        using enum storage::TaskStatus;
        const storage::Person self{.id = 70, .login = "renamed"};
        const storage::Person other{.id = 1, .login = "user-a"};
        const auto merged = [](const storage::Person& author, bool partial) {
            return storage::TaskPull{.ref = {.number = static_cast<int>(author.id)},
                                     .author = author,
                                     .state = storage::PullStage::Merged,
                                     .partial = partial};
        };
        storage::save_person(transaction, self);
        for (storage::Task task :
             std::vector<storage::Task>{{.id = "1", .claims = {{other}}, .pulls = {merged(self, false)}},
                                        {.id = "2", .stated = Done, .claims = {{self}}},
                                        {.id = "3", .claims = {{self}}, .pulls = {merged(other, false)}},
                                        {.id = "4", .pulls = {merged(self, true), merged(other, false)}},
                                        {.id = "5", .stated = Deferred, .claims = {{self}}},
                                        {.id = "6", .claims = {{self}}},
                                        {.id = "7"},
                                        {.id = "8", .claims = {{other}}},
                                        {.id = "9", .removed = true, .claims = {{self}}}}) {
            task.campaign = "typing";
            storage::save_task(transaction, kPublicRepository, task);
        }
        for (storage::TaskChange change : std::vector<storage::TaskChange>{
                 {.task = "7", .actor = self, .action = "claimed", .detail = "former-login"},
                 {.task = "7", .actor = self, .action = "released", .detail = "former-login"},
                 {.task = "8", .action = "expired", .detail = "renamed"},
                 {.task = "A-1", .actor = self, .action = "assigned", .detail = "user-a"}}) {
            change.campaign = "typing";
            storage::record_change(transaction, kPublicRepository, change);
        }
    });
    const json person = get_json("/api/v1/contributors/renamed");
    CHECK(
        parts_in(person["tasks"]) ==
        json::parse(R"({"1": "done", "2": "done", "4": "partly_done", "5": "deferred", "6": "under_way"})"));
    CHECK(parts_in(person["former_tasks"]) ==
          json::parse(R"({"3": "done_by_others", "7": "given_up", "8": "expired", "9": "withdrawn"})"));
}

TEST_CASE_FIXTURE(Samples, "someone who only acted on a private board is not known without the token") {
    scratch.database->write([](storage::Transaction& transaction) {
        const storage::Person keeper{.id = 70, .login = "keeper"};
        storage::save_person(transaction, keeper);
        add_campaign(transaction, kPublicRepository, kPrivateRepository, "a", 1, "hush");
        storage::record_change(transaction, kPublicRepository,
                               {.campaign = "a", .task = "1", .actor = keeper, .action = "added"});
    });
    CHECK(get("/api/v1/contributors/keeper").status == 404);
    CHECK(get("/api/v1/contributors/keeper", kWithToken).status == 200);
}

}  // namespace
}  // namespace docent::testing
