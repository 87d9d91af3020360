#include "storage/queue.hpp"

#include <doctest/doctest.h>

#include "storage/checks.hpp"
#include "storage/deliveries.hpp"
#include "storage/pulls.hpp"
#include "storage/repositories.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::storage {
namespace {

using namespace std::chrono_literals;
using Keys = std::vector<std::string>;

/// Repositories 1 and 2 belong to installation 10, and repository 3 to installation 20.
struct Queues : testing::ScratchDatabase {
    Queues() {
        for (const Id id : {1, 2, 3}) {
            save({.id = id, .installation_id = id < 3 ? 10 : 20, .full_name = "o/" + std::to_string(id)});
        }
    }

    void save(const Repository& repository) {
        database->write([&](Transaction& transaction) { save_repository(transaction, repository); });
    }

    void ask(NewJob job, Id repository = 1) {
        job.thread.repository_id = repository;
        database->write([&](Transaction& transaction) { enqueue(transaction, job); });
    }

    std::optional<Job> take(Queue queue = Queue::Write, Duration rest = {}) {
        return database->write([&](Transaction& transaction) {
            return next_job(transaction, queue, rest, writes_per_hour).and_then([&](Id id) {
                return start_job(transaction, id);
            });
        });
    }

    void end(const std::optional<Job>& job, const Ending& ending = {}) {
        REQUIRE(job);
        database->write([&](Transaction& transaction) { end_job(transaction, *job, ending); });
    }

    Keys run_all(Queue queue = Queue::Write) {
        Keys keys;
        while (const std::optional<Job> job = take(queue)) {
            keys.push_back(job->key + job->payload);
            end(job);
        }
        return keys;
    }

    QueueCounts counts() {
        return database->read([](const Transaction& transaction) { return count_jobs(transaction); });
    }

    void ask_to_check(int number, Id author, Id repository = 1) {
        const std::string login = "user" + std::to_string(author);
        database->write([&](Transaction& transaction) {
            save_pull(transaction, {.thread = {repository, number}, .author = {author, login}});
        });
        ask({.queue = Queue::Check, .thread = {.number = number}, .key = login}, repository);
    }

    /// Returns the wait, if the last of them was refused.
    std::optional<Duration> spend(int writes) {
        return database->write([&](Transaction& transaction) {
            while (--writes > 0) std::ignore = spend_write(transaction, 10, writes_per_hour);
            return spend_write(transaction, 10, writes_per_hour);
        });
    }

    int writes_per_hour = 500;
};

TEST_CASE_FIXTURE(Queues, "a burst with one intent makes one write, with the last payload") {
    for (const char* payload : {"1", "2", "3"}) {
        ask({.key = "board", .payload = payload, .delay = 3s});
        CHECK_FALSE(take());
        clock.advance(1s);
    }
    CHECK(run_all() == Keys{"board3"});
}

TEST_CASE_FIXTURE(Queues, "a job asked for while it runs goes once more, but never beside itself") {
    ask({.queue = Queue::Check, .payload = "old"});
    const std::optional<Job> running = take(Queue::Check);
    ask({.queue = Queue::Check, .payload = "new"});
    CHECK_FALSE(take(Queue::Check));
    end(running);
    CHECK(run_all(Queue::Check) == Keys{"new"});
}

TEST_CASE_FIXTURE(Queues, "what is to happen once is not repeated, even after pruning") {
    ask({.key = "welcome", .payload = "!", .repeat = Repeat::Never});
    CHECK(run_all() == Keys{"welcome!"});
    clock.advance(std::chrono::days(30));
    database->write([&](Transaction& transaction) { prune_jobs(transaction, clock.now()); });
    ask({.key = "welcome", .payload = "?", .repeat = Repeat::Never});
    CHECK(run_all().empty());
}

TEST_CASE_FIXTURE(Queues, "a kept write is sent again only when its payload changes") {
    for (const auto& [payload, sent] : {std::pair("a", Keys{"a"}), {"a", Keys{}}, {"b", Keys{"b"}}}) {
        ask({.payload = payload, .repeat = Repeat::IfChanged});
        CHECK(run_all() == sent);
    }
}

TEST_CASE_FIXTURE(Queues, "a repository's events run one at a time and in order, beside another's") {
    ask({.queue = Queue::Event, .key = "first"});
    ask({.queue = Queue::Event, .key = "second"});
    ask({.queue = Queue::Event, .key = "other"}, 2);
    const std::optional<Job> first = take(Queue::Event);
    CHECK(first->key == "first");
    CHECK(take(Queue::Event)->key == "other");
    CHECK_FALSE(take(Queue::Event));
    end(first);
    CHECK(take(Queue::Event)->key == "second");
}

TEST_CASE_FIXTURE(Queues, "an installation has one sender") {
    ask({.key = "a"}, 1);
    ask({.key = "same installation"}, 2);
    ask({.key = "another installation"}, 3);
    CHECK(take()->key == "a");
    CHECK(take()->key == "another installation");
    CHECK_FALSE(take());
}

TEST_CASE_FIXTURE(Queues, "a busy repository takes turns with a quiet one") {
    for (const char* key : {"busy1", "busy2", "busy3", "busy4"}) {
        ask({.queue = Queue::Check, .key = key}, 1);
    }
    ask({.queue = Queue::Check, .key = "quiet1"}, 2);
    ask({.queue = Queue::Check, .key = "quiet2"}, 2);
    CHECK(run_all(Queue::Check) == Keys{"busy1", "quiet1", "busy2", "quiet2", "busy3", "busy4"});
}

TEST_CASE_FIXTURE(Queues, "someone with many pull requests takes turns with the others") {
    for (const int number : {1, 2, 3, 4}) ask_to_check(number, 1);
    for (const int number : {5, 6}) ask_to_check(number, 2);
    ask_to_check(7, 3);
    CHECK(run_all(Queue::Check) == Keys{"user1", "user2", "user3", "user1", "user2", "user1", "user1"});
}

TEST_CASE_FIXTURE(Queues,
                  "nobody gets a second check worker, in any repository, while another waits for a first") {
    ask_to_check(1, 1, 1);
    ask_to_check(1, 1, 2);
    ask_to_check(1, 2, 3);
    CHECK(take(Queue::Check)->key == "user1");
    CHECK(take(Queue::Check)->key == "user2");
    CHECK(take(Queue::Check)->key == "user1");
}

TEST_CASE_FIXTURE(Queues,
                  "as the hourly budget runs out, labels wait first, then replies, and results last") {
    const auto sent = [&] {
        ask({.key = "label", .priority = Priority::Background});
        ask({.key = "board"});
        ask({.key = "reply", .priority = Priority::Interactive});
        ask({.key = "review", .result = true});
        return run_all();
    };
    CHECK_FALSE(spend(299));
    CHECK(sent() == Keys{"reply", "board", "review", "label"});
    clock.advance(10min);
    CHECK_FALSE(spend(1));
    CHECK(sent() == Keys{"reply", "board", "review"});
    CHECK_FALSE(spend(100));
    CHECK(sent() == Keys{"review"});
    CHECK_FALSE(spend(100));
    CHECK(sent().empty());
    CHECK(spend(1) == 50min);

    ask({.key = "another installation"}, 3);
    CHECK(run_all() == Keys{"another installation"});
    clock.advance(50min);
    CHECK(run_all() == Keys{"reply", "board", "review", "label"});
}

TEST_CASE_FIXTURE(Queues, "an interactive write passes the backlog, which rests after each write") {
    ask({.key = "label", .priority = Priority::Background});
    ask({.key = "review1"});
    ask({.key = "review2"});
    end(take(Queue::Write, 1s));
    CHECK_FALSE(take(Queue::Write, 1s));
    ask({.key = "reply", .priority = Priority::Interactive}, 2);
    const std::optional<Job> reply = take(Queue::Write, 1s);
    CHECK(reply->key == "reply");
    end(reply);
    CHECK(run_all() == Keys{"review2", "label"});
}

TEST_CASE_FIXTURE(Queues, "one interactive write goes beside another kind, and neither waits for the other") {
    ask({.key = "review1"});
    ask({.key = "review2"});
    const std::optional<Job> review = take(Queue::Write, 1s);
    ask({.key = "reply1", .priority = Priority::Interactive});
    ask({.key = "reply2", .priority = Priority::Interactive});
    const std::optional<Job> reply = take(Queue::Write, 1s);
    CHECK(reply->key == "reply1");
    CHECK(reply->priority == Priority::Interactive);
    CHECK_FALSE(take());
    end(review);
    clock.advance(1s);
    end(reply);
    CHECK(take(Queue::Write, 1s)->key == "reply2");
    CHECK(take(Queue::Write, 1s)->key == "review2");
}

TEST_CASE_FIXTURE(Queues, "a quiet repository's least urgent write does not wait for a busy one's reviews") {
    for (const char* key : {"busy1", "busy2", "busy3"}) {
        ask({.key = key}, 1);
    }
    ask({.key = "label", .priority = Priority::Background}, 2);
    CHECK(run_all() == Keys{"busy1", "label", "busy2", "busy3"});
}

TEST_CASE_FIXTURE(Queues, "a job that waits for a retry counts as pending and blocks no other") {
    ask({.queue = Queue::Event, .key = "flaky"});
    ask({.queue = Queue::Event, .key = "next"});
    end(take(Queue::Event), {.kind = Ending::Kind::Retry, .error = "502", .wait = 2s});
    CHECK(run_all(Queue::Event) == Keys{"next"});
    clock.advance(2s);
    CHECK(counts().pending == 1);
    CHECK(counts().oldest_pending == 2s);
    const std::optional<Job> again = take(Queue::Event);
    CHECK(again->tried);
    CHECK(again->failures == 1);
}

TEST_CASE_FIXTURE(Queues, "a failed job is kept until it is retried") {
    ask({.key = "doomed", .payload = "!"});
    end(take(), {.kind = Ending::Kind::Failed, .error = "403"});
    CHECK(counts().failed == 1);
    CHECK_FALSE(take());
    database->write([](Transaction& transaction) {
        const Job failed = failed_jobs(transaction).at(0);
        CHECK(failed.error == "403");
        CHECK(retry_job(transaction, failed.id));
        CHECK_FALSE(retry_job(transaction, failed.id));
    });
    CHECK(run_all() == Keys{"doomed!"});
}

TEST_CASE_FIXTURE(Queues, "what was running at a crash is due at once, and known to have been tried") {
    ask({.key = "review"});
    CHECK_FALSE(take()->tried);
    reopen();
    CHECK(database->write(resume_interrupted_jobs) == 1);
    CHECK(take()->tried);
}

TEST_CASE_FIXTURE(Queues, "a job waits after its fourth death of the process, and fails at its eighth") {
    ask({.key = "poison"});
    for (int deaths = 0; deaths < 8; ++deaths) {
        if (deaths >= 4) {
            CHECK_FALSE(take());
            clock.advance(10s);
        }
        REQUIRE(take());
        database->write(resume_interrupted_jobs);
    }
    CHECK(counts().failed == 1);
}

TEST_CASE_FIXTURE(Queues, "a parked job resumes under its repository's new installation") {
    ask({.key = "review"});
    end(take(), {.kind = Ending::Kind::Parked});
    CHECK(counts().pending == 0);
    save({.id = 1, .installation_id = 30, .full_name = "new/name"});
    CHECK(take()->installation_id == 30);
}

TEST_CASE_FIXTURE(Queues, "a forced check stays forced when a plain request joins it") {
    const Thread pull{.repository_id = 1, .number = 7};
    database->write([&](Transaction& transaction) {
        request_check(transaction, pull, Force::Yes);
        request_check(transaction, pull);
        CHECK(find_check(transaction, pull).reruns_asked == 1);
    });
    CHECK(run_all(Queue::Check).size() == 1);
}

TEST_CASE_FIXTURE(Queues, "a delivery is stored once, and pruned only when its job is done") {
    const auto prune = [&] {
        clock.advance(1s);
        return database->write(
            [&](Transaction& transaction) { return prune_jobs(transaction, clock.now()); });
    };
    database->write([](Transaction& transaction) {
        CHECK(add_delivery(transaction, {.guid = "g", .event = "issues", .body = "{}"}));
        CHECK_FALSE(add_delivery(transaction, {.guid = "g", .event = "issues", .body = "again"}));
    });
    CHECK(counts().pending == 1);
    CHECK(prune() == 0);
    database->write(
        [](Transaction& transaction) { queue_delivery(transaction, "g", 10, {.repository_id = 1}); });
    CHECK(counts().pending == 1);
    CHECK(prune() == 0);
    const std::optional<Job> job = take(Queue::Event);
    CHECK(job->delivery == "g");
    end(job);
    CHECK(prune() == 1);
}

TEST_CASE_FIXTURE(Queues, "a removed installation stays removed, and its repositories are found by no name") {
    database->write([](Transaction& transaction) {
        save_installation(transaction, 10, "o", InstallationState::Removed);
        save_installation(transaction, 10, "o", InstallationState::Active);
        CHECK(installation_state(transaction, 10) == InstallationState::Removed);
        CHECK_FALSE(find_repository_named(transaction, "o/1"));
        CHECK(find_repository_named(transaction, "O/3")->id == 3);
    });
}

TEST_CASE_FIXTURE(Queues, "a name belongs to the repository that took it last") {
    save({.id = 2, .installation_id = 10, .full_name = "o/1"});
    CHECK(database->read([](const Transaction& transaction) {
        return find_repository_named(transaction, "o/1")->id;
    }) == 2);
}

}  // namespace
}  // namespace docent::storage
