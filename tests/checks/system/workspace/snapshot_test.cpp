#include "checks/system/workspace/snapshot.hpp"

#include <doctest/doctest.h>
#include <sys/stat.h>

#include "tests/checks/system/workspace/cached_repository.hpp"

namespace docent::checks {
namespace {

namespace fs = std::filesystem;
using namespace testing;

std::ptrdiff_t files_in(const fs::path& layer) {
    return std::ranges::count_if(fs::recursive_directory_iterator(layer),
                                 [](const auto& entry) { return entry.is_regular_file(); });
}

FileEdits numbered_files(int count, const std::string& text) {
    FileEdits files;
    for (int number = 0; number < count; ++number) files[fmt::format("pkg/m{}.py", number)] = text;
    return files;
}

TEST_CASE_FIXTURE(CachedRepository, "links are followed only within the tree") {
    const TempDir outside;
    write_file(outside / "secret", "secret");
    write({{"pkg/a.py", "a"}});
    const std::map<std::string, fs::path> links{{"pkg/near", "../pkg/a.py"}, {"folder", "pkg"},
                                                {"far", outside / "secret"}, {"up", "../absent"},
                                                {"away", outside.path()},    {"loop", "loop"}};
    for (const auto& [name, target] : links) fs::create_symlink(target, path() / name);
    const Snapshot head = open(commit()).head;

    CHECK(head.read("folder/near") == "a");
    CHECK(head.is_directory("folder"));
    CHECK(head.list("folder") == Names{"a.py", "near"});
    for (const std::string path : {"far", "up", "away/secret", "loop", "../absent", "pkg", "pkg/a.py/x",
                                   (outside / "secret").c_str()}) {
        CHECK_FALSE(head.read(path));
        CHECK_FALSE(head.is_file(path));
    }
    CHECK(head.list("away").empty());
}

TEST_CASE_FIXTURE(CachedRepository,
                  "a folder that loses its last file is gone, and files and folders can trade places") {
    const std::string base = commit({{"gone/deep/a.py", "a"},
                                     {"half/a.py", "b"},
                                     {"half/b.py", "c"},
                                     {"file", "d"},
                                     {"folder/a.py", "e"},
                                     {"renewed/a.py", "f"}});
    commit({{"gone", {}},
            {"half/a.py", {}},
            {"file", {}},
            {"file/a.py", "g"},
            {"folder/a.py", {}},
            {"renewed/a.py", {}},
            {"renewed/b.py", "h"}});
    fs::remove(path() / "folder");
    for (const Workspace& workspace : {open(base, commit({{"folder", "i"}})), open(base)}) {
        CHECK(shell_in(workspace.head, "find * | sort | xargs") ==
              "file file/a.py folder half half/b.py renewed renewed/b.py\n");
        CHECK(workspace.head.list("") == Names{"file", "folder", "half", "renewed"});
        CHECK_FALSE(workspace.head.is_directory("gone"));
        CHECK(workspace.base.is_directory("gone/deep"));
    }
}

TEST_CASE_FIXTURE(CachedRepository, "an mtime follows a file's bytes through heads, copies and later bases") {
    const std::string first = commit({{"a.py", "x = 1\n"}});
    const std::string second = commit({{"a.py", "x = 2\n"}});
    const auto mtime = [](const Snapshot& snapshot) {
        return std::stol(shell_in(snapshot, "stat -c %Y a.py"));
    };
    const Workspace workspace = open(first, second);
    CHECK(mtime(workspace.base) != mtime(workspace.head));
    CHECK(mtime(open(second, second).base) == mtime(workspace.head));
    CHECK(mtime(open(first).head) == mtime(workspace.head));
    CHECK(mtime(must(workspace.head.with({{"a.py", "x = 1\n"}}))) == mtime(workspace.base));
}

TEST_CASE_FIXTURE(CachedRepository, "a scratch copy leaves its original alone, outlives it, and is removed") {
    const std::string base = commit({{"a.py", "1"}});
    const std::string head = commit({{"b.py", "2"}});
    {
        const Snapshot copy = must(open(base, head).head.with({{"a.py", "3"}}));
        CHECK(shell_in(copy, "cat a.py b.py") == "32");
        CHECK(open(base, head).head.read("a.py") == "1");
        CHECK(must(copy.with({{"a.py", "4"}})).id() != must(copy.with({{"a.py", "5"}})).id());
        CHECK_FALSE(copy.with({{"../out.py", ""}}));
    }
    CHECK(fs::is_empty(cache / "scratch"));
}

TEST_CASE_FIXTURE(CachedRepository, "a head, and a base that moved a little, write only what changed") {
    const std::string first = commit(numbered_files(1100, "1"));
    const fs::path full = open(first, first).base.mounts().at(0).source;
    const std::string moved = commit({{"pkg/m1.py", "2"}, {"pkg/m2.py", {}}});
    const Workspace workspace = open(moved, commit({{"pkg/m3.py", "3"}}));

    const sandbox::Mount mount = workspace.head.mounts().at(0);
    CHECK(mount.source == full);
    REQUIRE(mount.layers.size() == 2);
    for (const fs::path& layer : mount.layers) CHECK(files_in(layer) == 1);
    CHECK(shell_in(workspace.head, "cat pkg/m[0-3].py") == "123");

    const std::string far = commit(numbered_files(1100, "4"));
    CHECK(open(far, far).base.mounts().at(0).layers.empty());
}

TEST_CASE_FIXTURE(CachedRepository, "a strict umask keeps nothing from the sandbox") {
    const std::string base = commit({{"pkg/a.py", "1"}});
    const std::string head = commit({{"pkg/b.py", "2"}});
    const mode_t previous = ::umask(077);
    const Workspace workspace = open(base, head);
    ::umask(previous);
    CHECK(shell_in(workspace.head, "cat pkg/*") == "12");
}

}  // namespace
}  // namespace docent::checks
