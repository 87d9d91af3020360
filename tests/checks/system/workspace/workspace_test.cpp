#include "checks/system/workspace/workspace.hpp"

#include <doctest/doctest.h>

#include "tests/checks/system/workspace/cached_repository.hpp"

namespace docent::checks {
namespace {

namespace fs = std::filesystem;
using namespace testing;

const std::string kLong = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\nten\n";

TEST_CASE_FIXTURE(CachedRepository, "the head is compared with the merge base, not with the base's tip") {
    const std::string fork = commit({{"a.py", "1\n"}, {"gone.py", "x\n"}, {"old.py", kLong}});
    git({"checkout", "--quiet", "-b", "topic"});
    const std::string head =
        commit({{"a.py", "2\n"}, {"gone.py", {}}, {"old.py", {}}, {"新 目录/文件.py", kLong + "more\n"}});
    git({"checkout", "--quiet", "main"});
    commit({{"later.py", "y\n"}});

    const Workspace workspace = open("", "topic");
    CHECK(workspace.base_commit == fork);
    CHECK(workspace.head_commit == head);
    CHECK(changes_of(workspace) == "a.py>a.py gone.py> old.py>新 目录/文件.py");
    CHECK(workspace.base.read("a.py") == "1\n");
    CHECK(workspace.head.read("a.py") == "2\n");
    CHECK(workspace.head.id() == git({"rev-parse", "topic^{tree}"}));
    CHECK(shell_in(workspace.head, "ls; cat a.py") == "a.py\n新 目录\n2\n");
}

TEST_CASE_FIXTURE(CachedRepository,
                  "the working tree has staged, unstaged and untracked files, but no ignored ones") {
    commit({{".gitignore", "*.log\n"},
            {"pkg/edited.py", "1\n"},
            {"touched.py", "1\n"},
            {"moved.py", kLong},
            {"gone.py", "g\n"}});
    write({{"staged.py", "s\n"}});
    git({"add", "staged.py"});
    write({{"pkg/edited.py", "2\n"},
           {"touched.py", "1\n"},
           {"new.py", "n\n"},
           {"run.log", ""},
           {"gone.py", {}}});
    write(
        {{"moved.py", {}}, {"pkg/moved.py", kLong + "more\n"}, {"env/pyvenv.cfg", ""}, {"env/lib/x.py", ""}});
    const std::string index = read_file(path() / ".git/index");

    const Workspace workspace = must(try_open({}, path() / "pkg"));
    CHECK(changes_of(workspace) ==
          ">new.py >staged.py gone.py> moved.py>pkg/moved.py pkg/edited.py>pkg/edited.py");
    CHECK(workspace.head_commit.empty());
    CHECK(workspace.head.list("") == Names{".gitignore", "new.py", "pkg", "staged.py", "touched.py"});
    CHECK(read_file(path() / ".git/index") == index);

    CHECK(open("").head.id() == workspace.head.id());
    write({{"new.py", "m\n"}});
    CHECK(open("").head.id() != workspace.head.id());
}

TEST_CASE_FIXTURE(CachedRepository, "before the first commit every file is new") {
    write({{"a.py", "1\n"}});
    const Workspace workspace = open("");
    CHECK(workspace.base_commit.empty());
    CHECK(changes_of(workspace) == ">a.py");
    CHECK(shell_in(workspace.head, "cat a.py") == "1\n");
}

TEST_CASE_FIXTURE(CachedRepository, "an audit lists every file at or below its paths as added") {
    const std::string tip = commit({{"pkg/a.py", ""}, {"pkg/gone.py", "g"}, {"pkg2/b.py", ""}, {"c.py", ""}});
    write({{"pkg/new.py", "new"}, {"pkg/gone.py", {}}});
    Request audit;
    audit.mode = Mode::Audit;
    audit.paths = {"./pkg/", "c.py"};
    const Workspace workspace = must(try_open(audit));
    CHECK(workspace.base_commit == tip);
    CHECK(changes_of(workspace) == ">c.py >pkg/a.py >pkg/new.py");
    audit.paths = {"."};
    CHECK(must(try_open(audit)).changes.size() == 4);
}

TEST_CASE_FIXTURE(CachedRepository,
                  "links and submodules are not regular, and binary files keep their bytes") {
    const std::string base = commit({{"a.py", ""}});
    const std::string binary("\0\1\xff\r\n", 5);
    fs::create_symlink("/etc/passwd", path() / "link.py");
    fs::create_directory(path() / "vendor");
    git({"update-index", "--add", "--cacheinfo", "160000," + base + ",vendor"});
    const Workspace workspace = open(base, commit({{"image.png", binary}}));
    CHECK(changes_of(workspace) == ">image.png >link.py! >vendor!");
    CHECK(workspace.head.read("image.png") == binary);
    CHECK(changes_of(open(base)) == ">image.png >link.py!");
}

TEST_CASE_FIXTURE(CachedRepository,
                  "attributes, filters, monitors and replacements change nothing and run nothing") {
    const std::string base =
        commit({{".gitattributes", "*.py filter=x ident export-subst eol=crlf\nhidden.py export-ignore\n"},
                {"hidden.py", "$Id$ $Format:%H$\n"}});
    const std::string head = commit({{"a.py", "1\n"}});
    git({"replace", head, base});
    const std::string leave_mark = "touch " + (cache / "ran").native() + "; cat";
    for (const char* key : {"filter.x.clean", "filter.x.smudge", "core.fsmonitor", "diff.external"}) {
        git({"config", key, "PATH=/usr/bin:/bin; " + leave_mark});
    }
    git({"config", "filter.x.required", "true"});
    // With the index no newer than the file, git looks at the file's contents.
    fs::last_write_time(path() / ".git/index", fs::last_write_time(path() / "a.py"));

    for (const Workspace& workspace : {open(base, head), open(base)}) {
        CHECK(changes_of(workspace) == ">a.py");
        CHECK(workspace.head.read("hidden.py") == "$Id$ $Format:%H$\n");
    }
    CHECK_FALSE(fs::exists(cache / "ran"));
}

TEST_CASE_FIXTURE(CachedRepository, "a malformed tree writes nothing outside its checkout") {
    const TempDir outside;
    const std::string base = commit({{"a.py", ""}});
    const std::string blob = git({"hash-object", "-w", "--stdin"}, outside.path());
    const std::string inner = git({"mktree"}, fmt::format("100644 blob {}\tplanted\n", blob));
    const std::string tree =
        git({"mktree"}, fmt::format("120000 blob {0}\tx\n040000 tree {1}\tx\n040000 tree {1}\t..\n"
                                    "040000 tree {1}\t.git\n",
                                    blob, inner));
    const Workspace workspace = open(base, git({"commit-tree", tree, "-p", base, "-m", "Odd"}));
    CHECK(workspace.head.list("") == Names{"x"});
    CHECK(fs::is_empty(outside.path()));
    CHECK_FALSE(fs::exists(workspace.head.mounts().at(0).layers.back() / "../planted"));
}

TEST_CASE_FIXTURE(CachedRepository, "shared and bare clones work like any other") {
    const std::string base = commit({{"a.py", "1\n"}});
    const std::string head = commit({{"a.py", "2\n"}});
    const TempDir clone;
    git({"clone", "--quiet", "--shared", "--bare", ".", clone.path()});
    Request bare{.base = base, .head = head};
    CHECK(must(try_open(bare, clone.path())).head.read("a.py") == "2\n");
    bare.head.reset();
    CHECK(failure_key(try_open(bare, clone.path())) == "workspace.no-working-tree");
}

TEST_CASE_FIXTURE(CachedRepository, "a partial clone is reviewed without what it lacks, until it has it") {
    const std::string large(5000, '#');
    const std::string first = commit({{"a.py", "1\n"}, {"large.py", large}});
    const std::string second = commit({{"a.py", "2\n"}});
    const std::string third = commit({{"large.py", "small\n"}});
    git({"config", "uploadpack.allowFilter", "true"});
    const TempDir clone;
    git({"clone", "--quiet", "--bare", "--filter=blob:limit=1k", "file://" + path().native(), clone.path()});
    const auto open_clone = [&](const std::string& head) {
        return try_open({.base = first, .head = head}, clone.path());
    };

    const Workspace lacking = must(open_clone(second));
    CHECK(lacking.head.list("") == Names{"a.py"});
    CHECK(failure_key(open_clone(third)) == "workspace.absent");

    run_git(clone.path(), {"diff", first, third});
    const Workspace whole = must(open_clone(second));
    CHECK(whole.head.read("large.py") == large);
    CHECK(whole.base.id() != lacking.base.id());
}

TEST_CASE_FIXTURE(CachedRepository, "a request that names nothing to compare says why") {
    commit({{"a.py", ""}});
    CHECK(failure_key(try_open({.base = "nowhere"})) == "git.unknown-revision");
    CHECK(failure_key(try_open({.base = "main", .head = "--help"})) == "git.unknown-revision");

    git({"checkout", "--quiet", "--orphan", "other"});
    commit({{"b.py", ""}});
    CHECK(failure_key(try_open({.base = "main"})) == "git.unrelated");

    const TempDir shallow;
    git({"clone", "--quiet", "--depth=1", "--no-single-branch", "file://" + path().native(), shallow.path()});
    CHECK(failure_key(try_open({.base = "main"}, shallow.path())) == "git.shallow");
    for (const fs::path& folder : {cache.path(), cache / "missing"}) {
        CHECK(failure_key(try_open({.base = "main"}, folder)) == "git.not-a-repository");
    }
}

TEST_CASE_FIXTURE(CachedRepository, "three thousand changed files are all listed") {
    const std::string base = commit({{"a.py", ""}});
    FileEdits many;
    for (int number = 0; number < 3000; ++number)
        many[fmt::format("p{}/m{}.py", number % 30, number)] = "x = 1\n";
    const Workspace workspace = open(base, commit(many));
    CHECK(workspace.changes.size() == 3000);
    CHECK(workspace.head.read("p29/m2999.py") == "x = 1\n");
}

TEST_CASE("hunks give the lines that differ, whatever the line ends") {
    const auto hunks = [](std::string_view base, std::string_view head) {
        std::string text;
        for (const Hunk& hunk : must(diff_lines(base, head))) {
            text += fmt::format("-{},{} +{},{};", hunk.base_first, hunk.base_count, hunk.head_first,
                                hunk.head_count);
        }
        return text;
    };
    CHECK(hunks("a\nb\nc\n", "a\nB\nc\nd\ne\n") == "-2,1 +2,1;-3,0 +4,2;");
    CHECK(hunks("a\nb\nc\n", "a\nc\n") == "-2,1 +1,0;");
    CHECK(hunks("", "a\nb") == "-0,0 +1,2;");
    CHECK(hunks("a\n", "") == "-1,1 +0,0;");
    CHECK(hunks("a\nb\n", "a\r\nB\r\n") == "-2,1 +2,1;");
    CHECK(hunks("a\n", "a\n@@ -7 +7 @@\n") == "-1,0 +2,1;");
}

}  // namespace
}  // namespace docent::checks
