#include "checks/system/git/mirror.hpp"

#include <future>

#include <absl/strings/escaping.h>
#include <doctest/doctest.h>

#include "checks/system/disk/files.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/loopback_listener.hpp"
#include "tests/support/results.hpp"

namespace docent::checks::git {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::failure_key;
using testing::must;
using testing::write_file;

struct Remote : testing::GitRepository {
    testing::TempDir data;
    fs::path mirror = data / "mirrors/1";
    std::string base = commit({{"a.py", "1\n"}});

    std::string push_pull(int number, const std::string& message) const {
        std::string head = git({"commit-tree", "main^{tree}", "-p", "main", "-m", message});
        git({"update-ref", fmt::format("refs/pull/{}/head", number), head});
        return head;
    }
    [[nodiscard]] Result<FetchedPull> fetch(int number, const std::string& branch = "main",
                                            const std::stop_token& stop = {}) const {
        return fetch_pull(
            mirror, {.url = "file://" + path().native(), .number = number, .base_branch = branch}, stop);
    }
};

TEST_CASE_FIXTURE(Remote, "a fetch brings the pull request and its base, also after a force-push") {
    const std::string first = push_pull(7, "First");
    const FetchedPull fetched = must(fetch(7));
    CHECK(fetched.base == base);
    CHECK(fetched.head == first);
    const std::string second = push_pull(7, "Second");
    CHECK(must(fetch(7)).head == second);
}

TEST_CASE_FIXTURE(Remote, "a base branch may take the name of a deleted one as its folder") {
    push_pull(1, "Work");
    git({"branch", "release"});
    must(fetch(1, "release"));
    git({"branch", "--move", "release", "release/2"});
    CHECK(must(fetch(1, "release/2")).base == base);
}

TEST_CASE_FIXTURE(Remote, "fetches of one new mirror at the same time all succeed") {
    std::map<std::string, std::future<Result<FetchedPull>>> fetches;
    std::vector<std::string> heads;
    for (const int number : {1, 2, 3, 4}) heads.push_back(push_pull(number, std::to_string(number)));
    for (const int number : {1, 2, 3, 4}) {
        fetches[heads[number - 1]] = std::async(std::launch::async, [this, number] { return fetch(number); });
    }
    for (auto& [head, fetched] : fetches) CHECK(must(fetched.get()).head == head);
}

TEST_CASE_FIXTURE(Remote, "locks and partial packs of a killed fetch are cleared") {
    push_pull(1, "First");
    must(fetch(1));
    for (const char* name : {"refs/pull/1/head.lock", "packed-refs.lock", "objects/pack/tmp_pack_1"})
        write_file(mirror / name, "");
    const std::string head = push_pull(1, "Second");
    CHECK(must(fetch(1)).head == head);
    CHECK_FALSE(fs::exists(mirror / "objects/pack/tmp_pack_1"));
}

TEST_CASE_FIXTURE(Remote, "each fetch leaves a pack, and only tidying merges them") {
    constexpr int kFetches = 6;
    const auto packs = [&] {
        return std::ranges::count(disk::children(mirror / "objects/pack"), ".pack", &fs::path::extension);
    };
    must(tidy_mirror(mirror));
    CHECK_FALSE(fs::exists(mirror));
    std::string head;
    for (int number = 1; number <= kFetches; ++number) {
        head = push_pull(number, std::to_string(number));
        must(fetch(number));
    }
    CHECK(packs() == kFetches);
    {
        const disk::Descriptor fetching = disk::lock(mirror / "docent-fetch", disk::Lock::Exclusive);
        must(tidy_mirror(mirror));
        CHECK(packs() == kFetches);
    }
    must(tidy_mirror(mirror));
    CHECK(packs() < kFetches);
    CHECK(must(fetch(kFetches)).head == head);
}

TEST_CASE_FIXTURE(Remote, "a damaged mirror is made anew") {
    push_pull(1, "First");
    must(fetch(1));
    SUBCASE("with no HEAD") {
        fs::remove(mirror / "HEAD");
    }
    SUBCASE("with an empty ref") {
        write_file(mirror / "refs/pull/1/head", "");
    }
    SUBCASE("with its packs gone") {
        fs::remove_all(mirror / "objects/pack");
    }
    const std::string head = push_pull(1, "Second");
    CHECK(must(fetch(1)).head == head);
}

TEST_CASE_FIXTURE(Remote, "a missing pull request may yet appear, but a missing branch will not") {
    CHECK(fetch(1).error().kind == Failure::Kind::Passing);
    push_pull(1, "Work");
    CHECK(fetch(1, "gone").error().kind == Failure::Kind::User);
    std::stop_source source;
    source.request_stop();
    CHECK(fetch(1, "main", source.get_token()).error().kind == Failure::Kind::Cancelled);
}

TEST_CASE_FIXTURE(Remote, "a mirror is not removed while a fetch's result lives") {
    push_pull(1, "Work");
    {
        const FetchedPull fetched = must(fetch(1));
        CHECK_FALSE(remove_mirror(mirror));
    }
    CHECK(remove_mirror(mirror));
    CHECK(fs::is_empty(mirror.parent_path()));
}

TEST_CASE("a server's refusals are told apart, and the token goes into a header and nowhere else") {
    const testing::TempDir data;
    const testing::LoopbackListener server;
    const testing::LoopbackListener elsewhere;
    const std::string credential = absl::Base64Escape("x-access-token:ghs_sample");
    const auto answered = [&](const std::string& status) {
        auto request = std::async(std::launch::async, [&] {
            return server.answer(
                fmt::format("HTTP/1.1 {}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n", status), 60s);
        });
        const auto fetched = fetch_pull(
            data / "1", {fmt::format("http://127.0.0.1:{}/o/r.git", server.port()), "ghs_sample", 1, "main"});
        CHECK(request.get().value_or("").contains("Authorization: Basic " + credential));
        return failure_key(fetched);
    };
    CHECK(answered("401 Unauthorized") == "git.fetch-unauthorised");
    CHECK(answered("404 Not Found") == "git.fetch-gone");
    CHECK(answered("502 Bad Gateway") == "git.fetch-failed");
    CHECK(answered(fmt::format("301 Moved\r\nLocation: http://127.0.0.1:{}/", elsewhere.port())) ==
          "git.fetch-failed");
    CHECK_FALSE(elsewhere.answer("", 0ms));

    for (const auto& entry : fs::recursive_directory_iterator(data.path())) {
        const std::string bytes = disk::read_file(entry.path()).value_or("");
        CHECK_FALSE((bytes.contains("ghs_sample") || bytes.contains(credential)));
    }
}

}  // namespace
}  // namespace docent::checks::git
