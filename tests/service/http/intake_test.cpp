#include "service/http/intake.hpp"

#include <atomic>
#include <thread>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "service/http/health.hpp"
#include "tests/support/storage/scratch_database.hpp"
#include "webhooks/signature.hpp"

namespace docent::http {
namespace {

struct Webhook : testing::ScratchDatabase {
    int deliver(const std::string& guid, const std::string& body = "{}", std::string_view secret = "secret") {
        const Request request{.headers = {{"x-github-delivery", guid},
                                          {"x-github-event", "issues"},
                                          {"x-hub-signature-256", webhooks::signature_of(secret, body)}},
                              .body = body};
        return intake.route().handle(request).status;
    }

    int pending() {
        return database->read(
            [](const auto& transaction) { return storage::count_jobs(transaction).pending; });
    }

    void limit_pages(int pages) {
        database->write([&](auto& transaction) {
            transaction.execute(fmt::format("PRAGMA max_page_count = {}", pages));
        });
    }

    Intake intake{*database, "secret"};
};

TEST_CASE_FIXTURE(Webhook, "a signed delivery is stored before its 202, whatever it holds, and only once") {
    CHECK(deliver("one", "{not JSON") == 202);
    CHECK(deliver("one", "{not JSON") == 202);
    CHECK(health_routes(*database).back().handle({}).body ==
          R"({"queue":{"pending":1,"running":0,"failed":0}})");
    CHECK(database->read([](const auto& transaction) {
        return storage::find_delivery(transaction, "one")->body;
    }) == "{not JSON");
}

TEST_CASE_FIXTURE(Webhook, "a wrong signature or a malformed delivery id stores nothing") {
    CHECK(deliver("one", "{}", "another") == 401);
    CHECK(deliver("") == 400);
    CHECK(deliver("two\nlines") == 400);
    CHECK(pending() == 0);
}

TEST_CASE_FIXTURE(Webhook, "a full disk gives 503, and the same delivery is taken once there is room") {
    const std::string body(100'000, 'x');
    limit_pages(1);
    CHECK(deliver("one", body) == 503);
    CHECK(pending() == 0);
    limit_pages(100'000);
    CHECK(deliver("one", body) == 202);
    CHECK(pending() == 1);
}

TEST_CASE_FIXTURE(Webhook,
                  "/readyz is 503 from a refused delivery until there is room, with no other to tell it") {
    const auto ready = [&] {
        return health_routes(*database, [&] { return intake.can_store(); }).back().handle({});
    };
    limit_pages(1);
    CHECK(deliver("one", std::string(100'000, 'x')) == 503);
    CHECK(ready().status == 503);
    CHECK(ready().body.contains("disk full"));
    limit_pages(100'000);
    CHECK(ready().status == 200);
}

TEST_CASE_FIXTURE(Webhook, "deliveries from many connections at once are all stored") {
    std::atomic<int> accepted = 0;
    std::vector<std::jthread> senders(16);
    for (std::size_t sender = 0; sender < senders.size(); ++sender) {
        senders[sender] = std::jthread([&, sender] {
            for (int count = 0; count < 10; ++count) {
                accepted += deliver(fmt::format("{}-{}", sender, count)) == 202 ? 1 : 0;
            }
        });
    }
    senders.clear();
    CHECK(accepted == 160);
    CHECK(pending() == 160);
}

}  // namespace
}  // namespace docent::http
