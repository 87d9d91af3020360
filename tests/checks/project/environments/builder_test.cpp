#include "checks/project/environments/builder.hpp"

#include <csignal>
#include <future>

#include "checks/project/environments/installer.hpp"
#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"
#include "checks/system/workspace/prune.hpp"
#include "tests/checks/project/environments/bench.hpp"
#include "tests/support/loopback_listener.hpp"
#include "tests/support/wheels/wheels.hpp"

namespace docent::checks::environments {
namespace {

namespace fs = std::filesystem;
using testing::failure_key;
using testing::must;
using testing::write_file;
using testing::write_wheels;

struct Building : Bench {
    Result<Built> build(const Declaration& declaration, BuildLimits limits = {}) {
        const auto count = [&](const Message& step) {
            installs +=
                step.key == "progress.environment.installing" && step.args.at("megabytes") == "0" ? 1 : 0;
        };
        return Builder{host.packages, pythons, cache, {}, count, limits}.build(declaration);
    }

    std::atomic<int> installs = 0;
};

TEST_CASE_FIXTURE(Building, "uv installs what can be had, at the locked versions, and the rest is named") {
    write_wheels(host.packages, {{"geo", "1.0", {"units"}},
                                 {"geo", "2.0"},
                                 {"geo", "3.0"},
                                 {"units"},
                                 {"plots", "1.0", {"geo>=3"}},
                                 {"checker", "2.0"}});
    const Built built = must(build(
        declared({{"pyproject.toml",
                   project_needing({"geo<3", "lost"},
                                   "[dependency-groups]\ntest = ['plots', 'absent', 'checker==1.5']\n")},
                  {"uv.lock", "[[package]]\nname = 'geo'\nversion = '1.0'\n"}})));
    CHECK(built.missing == Texts{"lost"});
    CHECK(built.left_out == Texts{"plots", "absent"});
    CHECK(built.replaced == Texts{"checker==1.5"});
    CHECK(output_of(built.python,
                    "import checker, geo, os, units; print(geo.VERSION, checker.VERSION, "
                    "os.path.exists(geo.__spec__.cached))") == "1.0 2.0 True\n");
}

TEST_CASE_FIXTURE(Building, "an environment is built once for all who wait, and again only when it must be") {
    write_wheels(host.packages, {{"geo", "1.0"}, {"geo", "2.0"}});
    const Declaration first = declared({{"requirements.txt", "geo<2\n"}});
    std::vector<std::future<Result<Built>>> reviews;
    reviews.reserve(4);
    for (int i = 0; i < 4; ++i)
        reviews.push_back(std::async(std::launch::async, [&] { return build(first); }));
    std::set<fs::path> found;
    for (auto& review : reviews) found.insert(must(review.get()).python);
    CHECK(found.size() == 1);
    CHECK(found.contains(must(build(declared({{"requirements.txt", "geo==1.0\n"}}))).python));
    CHECK(installs == 1);

    const Built second = must(build(declared({{"requirements.txt", "geo>=2\n"}})));
    CHECK(output_of(second.python, "import geo; print(geo.VERSION)") == "2.0\n");
    CHECK(installs == 2);

    must(prune({.cache_dir = host.cache_dir}));
    CHECK(!fs::exists(second.python));
    pythons = must(find_pythons(host));
    CHECK(output_of(must(build(first)).python, "import geo; print(geo.VERSION)") == "1.0\n");
}

TEST_CASE_FIXTURE(Building, "past a limit the optional packages go first, and then the build is given up") {
    write_wheels(host.packages,
                 {{"geo"}, {"atlas", "1.0", {}, {{"atlas/maps.txt", std::string(8 << 20, 'x')}}}});
    const BuildLimits small{.bytes = 4 << 20};
    const Built built =
        must(build(declared({{"requirements.txt", "geo\n"}, {"requirements-docs.txt", "atlas\n"}}), small));
    CHECK(built.left_out == Texts{"atlas"});

    const Declaration large = declared({{"requirements.txt", "atlas\n"}, {"requirements-docs.txt", ""}});
    CHECK(failure_key(build(large, small)) == "env.too-large");
    installs = 0;
    CHECK(failure_key(build(large, small)) == "env.too-large");
    CHECK(installs == 0);
    CHECK(failure_key(build(declared({{"requirements.txt", "geo>0\n"}}), {.time = {}})) == "env.too-slow");
}

TEST_CASE_FIXTURE(Building, "a requirement that names a URL, a path or an index fetches and runs nothing") {
    const testing::LoopbackListener server;
    const std::string url = fmt::format("http://127.0.0.1:{}", server.port());
    const fs::path trace = home / "ran";
    const std::string leave_trace =
        fmt::format("import os; os.system('touch {} 2>/dev/null')\n", trace.native());
    write_file(home / "local/setup.py", leave_trace);
    const fs::path other = write_wheels(home / "other", {{"stray"}});
    write_wheels(host.packages, {{"geo", "1.0", {}, {{"start.pth", leave_trace}}}, {"inner"}});
    const Texts lines{"a @ " + url + "/a-1-py3-none-any.whl",
                      "git+" + url + "/b.git",
                      "-e " + (home / "local").native(),
                      home / "local",
                      "c @ file://" + (home / "local").native(),
                      other / "stray-1.0-py3-none-any.whl",
                      "stray-1.0-py3-none-any.whl",
                      "--index-url " + url,
                      "--extra-index-url=" + url,
                      "-f " + other.native(),
                      "-r " + url + "/more.txt",
                      "geo --index-url " + url};
    const Declaration declaration = declared(
        {{"requirements.txt", fmt::format("geo\nstray\ninner\n{}\n", fmt::join(lines, "\n"))},
         {"setup.py", leave_trace},
         {"uv.toml", fmt::format("index-url = '{}'\n", url)},
         {"pyproject.toml", fmt::format("[tool.uv.sources]\ninner = {{url = '{}/inner.whl'}}\n", url)}});
    CHECK(declaration.refused.size() == lines.size() + 1);

    const Built built = must(build(declaration));
    CHECK(built.versions == Versions{{"geo", "1.0"}});
    CHECK(built.missing == Texts{"stray"});
    CHECK(output_of(built.python, "import geo; print(geo.VERSION)") == "1.0\n");
    CHECK(!fs::exists(trace));
    CHECK(!server.answer("", std::chrono::milliseconds(0)));
}

TEST_CASE_FIXTURE(Building, "an installer is given no secret, and its complaint shows no password") {
    ::setenv("DOCENT_WEBHOOK_SECRET", "hidden", 1);
    ::setenv("GITHUB_TOKEN", "hidden", 1);
    const Workshop workshop{.pythons = pythons,
                            .cache = cache,
                            .scratch = home.path(),
                            .deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5)};
    const std::string seen = must(workshop.run("python", {"-c", "import os; print(os.environ)"})).out;
    ::unsetenv("DOCENT_WEBHOOK_SECRET");
    ::unsetenv("GITHUB_TOKEN");
    CHECK(seen.contains("HOME"));
    CHECK(!seen.contains("hidden"));
    CHECK(workshop.failure("Cannot fetch `https://me:hidden@example.org/simple/`")
              .error()
              .message.excerpts.at(0)
              .text == "Cannot fetch `…`");
}

TEST_CASE_FIXTURE(Building, "a tool is stopped for what it computes, and not for what it waits") {
    const Workshop workshop{.pythons = pythons,
                            .cache = cache,
                            .scratch = home.path(),
                            .deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5)};
    const auto run = [&](const char* code) {
        return must(workshop.run("python", {"-c", code}, {}, std::chrono::seconds(1)));
    };
    CHECK(run("while True: pass").signal == SIGKILL);
    CHECK(run("import time; time.sleep(1.5)").succeeded());
}

/// A channel of packages that hold a file with their version, and a script that conda would run.
constexpr const char* kMakeChannel = R"(
import hashlib, io, json, os, sys, tarfile
records = {}
os.makedirs("conda-forge/noarch")
for name, version, depends in [("python", "3.12.1", []), ("python", "3.13.1", []), ("pip", "1", []),
                               ("pytorch", "2.0", ["python 3.12.*"]), ("odd_name", "1.0", []),
                               ("odd_name", "1.4", []), ("odd_name", "1.9", []), ("new", "1", ["python 3.13.*"])]:
    index = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": depends, "subdir": "noarch"}
    files = {f"share/{name}": version, f"bin/.{name}-post-link.sh": f"touch {sys.argv[1]}\n"}
    if name == "python":
        files["bin/python"] = files[f"bin/python{version[:4]}"] = f"#!/bin/sh\ntouch {sys.argv[1]}\n"
    file = f"{name}-{version}-0.tar.bz2"
    with tarfile.open(f"conda-forge/noarch/{file}", "w:bz2") as archive:
        for path, text in {**files, "info/files": "\n".join(files), "info/index.json": json.dumps(index)}.items():
            member = tarfile.TarInfo(path)
            member.size, member.mode = len(text), 0o755
            archive.addfile(member, io.BytesIO(text.encode()))
    data = open(f"conda-forge/noarch/{file}", "rb").read()
    records[file] = {**index, "md5": hashlib.md5(data).hexdigest(), "size": len(data)}
json.dump({"packages": records}, open("conda-forge/noarch/repodata.json", "w"))
)";

TEST_CASE_FIXTURE(Building, "micromamba finds conda's names and a Python that suits, and runs no script") {
    REQUIRE(must(process::run({.argv = {process::tool("python"), "-Ic", kMakeChannel, home / "ran"},
                               .directory = home.path()}))
                .succeeded());
    host.packages = "conda-forge";
    const Declaration declaration = declared(
        {{"pyproject.toml", project_needing({"torch"},
                                            "requires-python = '>=3.12,<3.14'\n[dependency-groups]\ntest = "
                                            "['odd-name', 'new', 'absent']\n")},
         {"poetry.lock", "[[package]]\nname = 'odd-name'\nversion = '1.5'\n"}});
    ::setenv("CONDA_CHANNEL_ALIAS", ("file://" + home.path().native()).c_str(), 1);
    const auto result = build(declaration);
    ::unsetenv("CONDA_CHANNEL_ALIAS");
    const Built built = must(result);
    CHECK(built.minor == 12);
    CHECK(built.versions.at("torch") == "2.0");
    CHECK(built.left_out == Texts{"new", "absent"});
    CHECK(testing::read_file(built.python.parent_path() / "../share/odd_name") == "1.4");
    CHECK(!fs::exists(home / "ran"));
}

}  // namespace
}  // namespace docent::checks::environments
