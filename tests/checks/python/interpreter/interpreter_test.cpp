#include "checks/python/interpreter/interpreter.hpp"

#include <doctest/doctest.h>

#include "checks/python/interpreter/installation.hpp"
#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks {
namespace {

namespace fs = std::filesystem;
using testing::failure_key;
using testing::must;
using testing::write_file;

/// A private home folder, with a cache that all tests share.
struct Home {
    testing::TempDir folder;

    static Host host(const fs::path& python = {}) {
        static const testing::TempDir cache;
        return {.python = python, .cache_dir = cache.path()};
    }

    fs::path make_venv(const fs::path& name, const fs::path& base = process::tool("python")) const {
        REQUIRE(
            must(process::run({.argv = {base, "-m", "venv", "--without-pip", folder / name}})).succeeded());
        return folder / name / "bin/python";
    }
};

/// What `code` prints when it runs in a probe's place.
std::string printed(const Pythons& pythons, const std::string& code) {
    sandbox::Job job = probe_job(pythons, pythons.project, "syntax");
    std::string& launcher = job.argv.back();
    launcher = launcher.substr(0, launcher.find("sys.exit")) + code;
    const sandbox::Outcome outcome = must(sandbox::run(job));
    return outcome.out + outcome.err;
}

TEST_CASE("with no other Python the project's is docent's own") {
    const Pythons pythons = must(find_pythons(Home::host()));
    CHECK(pythons.project.executable == pythons.own.executable);
    CHECK(printed(pythons, "import mypy, xdoctest, ssl, sqlite3; print(sys.flags.isolated)") == "1\n");
}

TEST_CASE("probes start from bytecode") {
    const Pythons pythons = must(find_pythons(Home::host()));
    CHECK(printed(pythons, "import os; print(os.path.exists(sys.modules['probe.syntax'].__spec__.cached))") ==
          "True\n");
}

TEST_CASE_FIXTURE(Home,
                  "a virtual environment in a private folder runs, with docent's xdoctest but not its mypy") {
    const Pythons pythons = must(find_pythons(host(make_venv("venv"))));
    write_file(pythons.project.site_packages.at(0) / "dependency.py", "NAME = 'found'\n");
    CHECK(printed(pythons,
                  "import dependency, xdoctest, importlib.util as u; print(dependency.NAME, "
                  "u.find_spec('mypy'))") == "found None\n");
}

TEST_CASE_FIXTURE(Home, "an editable install shows nothing of the home it points into") {
    const Pythons pythons = must(find_pythons(host(make_venv("."))));
    write_file(folder / "work/private.py", "");
    write_file(folder / "share/secret", "");
    write_file(pythons.project.site_packages.at(0) / "editable.pth", (folder / "work").native());
    const std::string seen =
        printed(pythons, fmt::format("import os; print(os.listdir('{}'))", folder.path().native()));
    CHECK(seen.contains("pyvenv.cfg"));
    CHECK_FALSE(seen.contains("work"));
    CHECK_FALSE(seen.contains("share"));
}

TEST_CASE_FIXTURE(Home, "a Python reached through links outside its prefix runs") {
    fs::create_directory_symlink(process::tools_dir(), folder / "current");
    const fs::path python = make_venv("real/venv", folder / "current/bin/python");
    fs::create_directory_symlink(folder / "real", folder / "alias");
    fs::create_directories(folder / "local/bin");
    fs::create_symlink(folder / "current/bin/python", folder / "local/bin/python3");
    fs::remove(python);
    fs::create_symlink(folder / "local/bin/python3", python);

    const Pythons pythons = must(find_pythons(host(folder / "alias/venv/bin/python")));
    CHECK(printed(pythons, "import json; print(sys.prefix != sys.base_prefix)") == "True\n");
}

TEST_CASE_FIXTURE(Home, "a shim stands for the interpreter that it picks now") {
    const auto shim_for = [&](const fs::path& python) {
        write_file(folder / "choice", python.native());
        return must(inspect_python(folder / "shims/python", Cache(host()))).executable;
    };
    write_file(folder / "shims/python",
               fmt::format("#!/bin/sh\nexec $(cat {}) \"$@\"\n", (folder / "choice").native()));
    fs::permissions(folder / "shims/python", fs::perms::owner_all);
    const fs::path venv = make_venv("venv");
    CHECK(shim_for(venv) == venv);
    CHECK(shim_for(process::tool("python")) == process::tool("python"));
}

TEST_CASE_FIXTURE(Home, "the fingerprint follows packages, and not their bytecode") {
    const fs::path python = make_venv("venv");
    const auto inspect = [&] { return must(inspect_python(python, Cache(host()))); };
    const Interpreter empty = inspect();
    const fs::path site = empty.site_packages.at(0);
    write_file(site / "thing/__init__.py", "");
    write_file(site / "thing-1.0.dist-info/METADATA", "");
    const std::string installed = inspect().fingerprint;
    CHECK(installed != empty.fingerprint);

    write_file(site / "thing/__pycache__/x.pyc", "");
    CHECK(inspect().fingerprint == installed);
    fs::rename(site / "thing-1.0.dist-info", site / "thing-2.0.dist-info");
    CHECK(inspect().fingerprint != installed);
}

TEST_CASE_FIXTURE(Home, "what is not a Python is the user's mistake") {
    CHECK(failure_key(find_pythons(host(folder / "missing"))) == "python.not-found");
    CHECK(failure_key(find_pythons(host(folder.path()))) == "python.not-found");
    const auto other = find_pythons(host("/bin/true"));
    CHECK(failure_key(other) == "python.unusable");
    CHECK(other.error().kind == Failure::Kind::User);
}

}  // namespace
}  // namespace docent::checks
