#include "checks/project/environments/environments.hpp"

#include <doctest/doctest.h>

#include "checks/python/interpreter/interpreter.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/process/tools.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"
#include "tests/support/wheels/wheels.hpp"

namespace docent::checks::environments {
namespace {

namespace fs = std::filesystem;
using testing::failure_key;
using testing::must;
using testing::write_file;

struct Operator {
    testing::TempDir home;
    Registry registry{home / "data"};

    Environment adopt(const std::string& name, const std::vector<std::string>& repositories = {}) const {
        return must(
            registry.create({.name = name, .source = process::tools_dir(), .repositories = repositories}));
    }

    [[nodiscard]] std::ptrdiff_t builds() const {
        return std::ranges::count_if(disk::children(home / "data/environments"),
                                     [](const fs::path& path) { return fs::is_directory(path); });
    }
};

TEST_CASE_FIXTURE(Operator,
                  "requirements are installed from local wheels, and outlive a replacement that fails") {
    write_file(home / "requirements.txt", "\xEF\xBB\xBFgreeting==1.0\r\n");
    Recipe recipe{.name = "docs",
                  .origin = Origin::Pip,
                  .source = home / "requirements.txt",
                  .repositories = {"acme/docs"},
                  .wheels = testing::write_wheels(home / "wheels", {{"greeting"}})};
    std::string progress;
    must(registry.create(recipe, [&](std::string_view output) { progress += output; }));
    CHECK(progress.contains("greeting"));

    write_file(recipe.source, "absent-package\n");
    CHECK(failure_key(registry.create(recipe)) == "env.exists");
    recipe.replace = true;
    const auto failed = registry.create(recipe);
    REQUIRE(failure_key(failed) == "env.install-failed");
    CHECK(failed.error().message.excerpts.at(0).text.contains("absent-package"));
    CHECK(builds() == 1);

    const Interpreter python = must(find_pythons({.python = must(registry.python_for("docs", "acme/docs")),
                                                  .cache_dir = home / "cache"}))
                                   .project;
    const sandbox::Job job{.argv = {python.executable, "-Ic", "import greeting; print(greeting.VERSION)"},
                           .mounts = python.mounts};
    CHECK(must(sandbox::run(job)).out == "1.0\n");

    must(registry.remove("docs"));
    CHECK(builds() == 0);
    CHECK(failure_key(registry.python_for("docs", "acme/docs")) == "env.unknown");
}

TEST_CASE_FIXTURE(Operator, "an environment.yml that cannot be read leaves nothing behind") {
    write_file(home / "environment.yml", "dependencies: [python\n");
    const std::string key = failure_key(
        registry.create({.name = "x", .origin = Origin::Conda, .source = home / "environment.yml"}));
    CHECK(key == "env.install-failed");
    CHECK(builds() == 0);
    CHECK(must(registry.list()).empty());
}

TEST_CASE_FIXTURE(Operator, "only the repositories that the operator named may use an environment") {
    adopt("shared", {"Acme/*", "other/one"});
    for (const char* repository : {"acme/anything", "OTHER/One", ""}) {
        CHECK(must(registry.python_for("shared", repository)) == process::tool("python"));
    }
    for (const char* repository : {"acme2/anything", "other/one-more"}) {
        CHECK(failure_key(registry.python_for("shared", repository)) == "env.not-allowed");
    }
    must(registry.allow("shared", {"*"}));
    CHECK(registry.python_for("shared", "any/body").has_value());
    must(registry.allow("shared", {}));
    CHECK(failure_key(registry.python_for("shared", "acme/anything")) == "env.not-allowed");
}

TEST_CASE_FIXTURE(Operator,
                  "a repository gets an automatic environment only from a source that is open to it") {
    const auto choice = [&](const std::string& name, const PackageOffer& offer) {
        const auto chosen = registry.choose(name, "acme/tool", offer);
        return chosen ? chosen->environment + "|" + chosen->packages : failure_key(chosen);
    };
    CHECK(choice("", {}) == "|");
    CHECK(choice("auto", {}) == "env.no-packages");
    CHECK(choice("", {"pypi"}) == "auto|pypi");
    CHECK(choice("other", {"pypi"}) == "env.unknown");
    for (const std::string source : {"/srv/wheels", "https://packages.example.org/simple"}) {
        CHECK(choice("", {source, {"acme/site"}}) == "|");
        CHECK(choice("auto", {source, {"acme/site"}}) == "env.packages-not-allowed");
        CHECK(choice("auto", {source, {"acme/*"}}) == "auto|" + source);
    }
    adopt("auto", {"*"});
    CHECK(must(registry.choose("auto", "acme/tool", {"pypi"})).python == process::tool("python"));
}

TEST_CASE_FIXTURE(Operator, "an adopted prefix is listed, missed when it goes, and never deleted") {
    fs::create_directories(home / "prefix/bin");
    fs::create_symlink(process::tool("python"), home / "prefix/bin/python3");
    for (const char* name : {"b", "a"}) must(registry.create({.name = name, .source = home / "prefix"}));
    const auto listed = must(registry.list());
    REQUIRE(listed.size() == 2);
    CHECK(listed[0].name == "a");
    CHECK(listed[0].version.starts_with("3."));

    must(registry.remove("a"));
    CHECK(fs::remove(home / "prefix/bin/python3"));
    CHECK(failure_key(registry.python_for("b", "")) == "env.gone");
}

TEST_CASE_FIXTURE(Operator, "each mistake is named") {
    for (const char* name : {"", "../x", "a/b", ".hidden", "a b"}) {
        CHECK(failure_key(registry.create({.name = name, .source = home.path()})) == "env.bad-name");
        CHECK(failure_key(registry.python_for(name, "")) == "env.bad-name");
        CHECK(failure_key(registry.remove(name)) == "env.bad-name");
    }
    CHECK(failure_key(registry.create({.name = "x", .source = home.path(), .repositories = {"acme"}})) ==
          "env.bad-repository");
    CHECK(failure_key(registry.create({.name = "x", .source = home / "missing"})) == "env.missing-path");
    CHECK(failure_key(registry.create({.name = "x", .source = home.path()})) == "env.no-python");
    CHECK(failure_key(registry.remove("x")) == "env.nothing-to-remove");
    write_file(home / "data/environments/x.json", "{");
    CHECK(failure_key(registry.python_for("x", "")) == "env.damaged");
    CHECK(registry.remove("x").has_value());
}

}  // namespace
}  // namespace docent::checks::environments
