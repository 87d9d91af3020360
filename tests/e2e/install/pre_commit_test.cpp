#include "tests/e2e/install/machine.hpp"
#include "tests/e2e/support/samples.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/wheels/wheels.hpp"

namespace docent::testing {
namespace {

TEST_CASE_FIXTURE(Machine, "pre-commit installs docent, stops a wrong commit, and fixes it if asked") {
    const GitRepository hooks;
    REQUIRE(shell(fmt::format("cp -R --parents CMakeLists.txt .pre-commit-hooks.yaml deploy/hooks '{}'",
                              hooks.path().native()),
                  source_dir())
                .succeeded());
    const std::string revision = hooks.commit();
    const auto recipe = [&](std::string_view hook) {
        return fmt::format("repos:\n- repo: file://{}\n  rev: '{}'\n  hooks: [{}]\n", hooks.path().native(),
                           revision, hook);
    };
    variables["DOCENT_PACKAGES"] = write_wheels(home / "wheels", {{"geo"}});
    const GitRepository project;
    project.commit({{".pre-commit-config.yaml", recipe("{id: docent}")}, {"requirements.txt", "geo\n"}});
    const auto commit = [&](const FileEdits& files) {
        project.write(files);
        return shell("git add a.py .pre-commit-config.yaml && git commit --quiet -m Change", project.path());
    };
    REQUIRE(shell("pre-commit install && git switch --create topic", project.path()).succeeded());
    project.write({{"scratch.py", doubling("0")}});

    const auto wrong = commit({{"a.py", "import geo\n\n\n" + doubling("13")}});
    CHECK_MESSAGE(wrong.exit_code == 1, wrong.out);
    CHECK(wrong.out.contains("a.py:7: error [wrong-output]"));
    CHECK_FALSE(wrong.out.contains("scratch.py"));

    CHECK(commit({{".pre-commit-config.yaml", recipe("{id: docent-fix}")}}).exit_code == 1);
    CHECK(read_file(project.path() / "a.py").ends_with(doubling("12")));
    CHECK(read_file(project.path() / "scratch.py") == doubling("0"));

    const std::string unchecked = "import absent\n\n\n" + doubling("12");
    CHECK(commit({{"a.py", unchecked},
                  {".pre-commit-config.yaml", recipe("{id: docent, args: [--fail-unchecked]}")}})
              .exit_code == 1);
    const auto passed = commit({{".pre-commit-config.yaml", recipe("{id: docent}")}});
    CHECK_MESSAGE(passed.succeeded(), passed.out);
    CHECK(passed.out.contains("Not checked"));
}

}  // namespace
}  // namespace docent::testing
