#include "checks/system/workspace/cache.hpp"

#include <atomic>
#include <thread>

#include <doctest/doctest.h>

#include "checks/system/git/mirror.hpp"
#include "checks/system/workspace/prune.hpp"
#include "tests/checks/system/workspace/cached_repository.hpp"

namespace docent::checks {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using namespace testing;

Cache cache_in(const TempDir& folder, std::string repository = "one") {
    return Cache({.cache_dir = folder.path(), .repository_key = std::move(repository)});
}

TEST_CASE("what one repository cached serves no other, unless it was shared") {
    const TempDir folder;
    cache_in(folder).put("kind", "key", "value");
    CHECK(cache_in(folder).get("kind", "key") == "value");
    CHECK_FALSE(cache_in(folder, "other").get("kind", "key"));
    CHECK_FALSE(cache_in(folder).shared().get("kind", "key"));
    cache_in(folder).shared().put("kind", "key", "common");
    CHECK(cache_in(folder, "other").shared().get("kind", "key") == "common");
}

TEST_CASE("a folder is filled once however many ask, and a failure is not kept") {
    const TempDir folder;
    const Cache cache = cache_in(folder);
    CHECK_FALSE(cache.folder("kind", "key", [](const fs::path& made) -> Result<void> {
        write_file(made / "half", "");
        return fail(Failure::Kind::Ours, "system.cancelled");
    }));
    CHECK(cache.keys("kind").empty());

    std::atomic<int> fills = 0;
    const auto fill = [&](const fs::path& made) -> Result<void> {
        write_file(made / "whole", std::to_string(++fills));
        std::this_thread::sleep_for(50ms);
        return {};
    };
    std::vector<std::jthread> askers(4);
    for (auto& asker : askers) asker = std::jthread([&] { CHECK(cache.folder("kind", "key", fill)); });
    askers.clear();
    CHECK(fills == 1);
    CHECK(disk::children(*cache.newest("kind")).size() == 1);
}

TEST_CASE("pruning takes the least recently used until the budget is met") {
    const TempDir folder;
    const Cache cache = cache_in(folder);
    for (const char* key : {"a", "b", "c"}) cache.put("kind", key, std::string(100'000, 'x'));
    CHECK(cache.get("kind", "a"));
    const Pruned pruned = must(prune({.cache_dir = folder.path(), .bytes = 250'000}));
    CHECK(cache.keys("kind") == Names{"a", "c"});
    CHECK(pruned.removed == 1);
    CHECK(pruned.kept_bytes <= 250'000);
}

TEST_CASE_FIXTURE(CachedRepository, "pruning spares what a running review uses, and only that") {
    const std::string base = commit({{"a.py", "1"}});
    git({"update-ref", "refs/pull/1/head", commit({{"b.py", "2"}})});
    const TempDir mirrors;
    const DiskBudget nothing{.cache_dir = cache.path(), .mirrors_dir = mirrors.path(), .bytes = 0};
    const Cache entries(host());
    entries.put("kind", "old", "x");
    fs::last_write_time(*entries.find("kind", "old"), fs::file_time_type::clock::now() - 1h);
    write_file(cache / "scratch/of-a-killed-docent/files/x", "");
    {
        const auto fetched =
            must(git::fetch_pull(mirrors / "1", {.url = path(), .number = 1, .base_branch = "main"}));
        const Workspace workspace = open(base, fetched.head);
        entries.put("kind", "new", "x");
        CHECK(must(prune(nothing)).removed == 1);
        CHECK(entries.keys("kind") == Names{"new"});
        CHECK(shell_in(workspace.head, "cat a.py b.py") == "12");
    }
    CHECK(must(prune(nothing)).kept_bytes == 0);
    CHECK(fs::is_empty(mirrors.path()));
    CHECK(fs::is_empty(cache / "scratch"));
    CHECK(open(base).head.read("a.py") == "1");
}

}  // namespace
}  // namespace docent::checks
