// What the project's environment adds to a type check.
#include <doctest/doctest.h>

#include "checks/engine/engine.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"
#include "tests/checks/harness/sample_review.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks::typing {
namespace {

namespace fs = std::filesystem;
using testing::must;

struct ProjectWithEnvironment {
    testing::TempDir folder;
    testing::GitRepository repository;
    fs::path packages;

    ProjectWithEnvironment() {
        REQUIRE(must(process::run(
                         {.argv = {process::tool("python"), "-m", "venv", "--without-pip", folder.path()}}))
                    .succeeded());
        packages = disk::children(folder.path() / "lib").front() / "site-packages";
    }

    Report review(const testing::FileEdits& base, const testing::FileEdits& head) {
        Host host = testing::host_for(repository.path());
        host.python = folder.path() / "bin/python";
        Request request;
        request.base = repository.commit(base);
        request.head = repository.commit(head);
        return must(run(request, host, {}));
    }
};

TEST_CASE_FIXTURE(ProjectWithEnvironment,
                  "an installed stub is not hidden by an empty module, and hides no other") {
    disk::write_file(packages / "loom/tensor.pyi", "class Tensor:\n    size: int\n");
    disk::write_file(packages / "loom/shape.pyi", "RANK: str\n");
    const Report report =
        review({{"mypy.ini", "[mypy]\n"},
                {"python/loom/__init__.py", "from .shape import RANK\nfrom .tensor import Tensor\n"},
                {"python/loom/tensor.py", "# The build writes tensor.pyi.\n"},
                {"python/loom/shape.py", "RANK = 2\n"}},
               {{"python/loom/use.py", "import loom\nA: int = loom.RANK\nB: str = loom.Tensor().size\n"}});
    INFO(testing::describe(report));
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings.front().lines.first == 3);
}

TEST_CASE_FIXTURE(ProjectWithEnvironment, "the environment's mypy is the one that runs") {
    disk::write_file(packages / "mypy-2.0.dist-info/METADATA", "Name: mypy\n");
    disk::write_file(packages / "mypy/__init__.py", "raise RuntimeError('a damaged installation')\n");
    const Report report = review({{"mypy.ini", "[mypy]\n"}}, {{"shop.py", "LIMIT: int = 'ten'\n"}});
    INFO(testing::describe(report));
    REQUIRE(report.not_checked.size() == 1);
    CHECK(report.not_checked.front().reason.args.at("cause") == "RuntimeError: a damaged installation");
    CHECK(report.findings.size() == 1);
}

TEST_CASE_FIXTURE(ProjectWithEnvironment, "a result may be a dependency's subclass of what is declared") {
    disk::write_file(packages / "markup/__init__.py", "class Markup(str): ...\n");
    const std::string body = "\n    return markup.Markup('<b>') if html else 'plain'\n";
    const Report report = review({{"banner.py", "import markup\ndef banner(html):" + body}},
                                 {{"banner.py", "import markup\ndef banner(html: bool) -> str:" + body}});
    INFO(testing::describe(report));
    CHECK(report.findings.empty());
}

}  // namespace
}  // namespace docent::checks::typing
