#include "tests/checks/project/environments/bench.hpp"

namespace docent::checks::environments {
namespace {

/// A required one has a "!" after it.
std::string listed(const Declaration& declaration) {
    Texts texts;
    for (const Requirement& each : declaration.requirements)
        texts.push_back(each.text() + (each.required ? "!" : ""));
    return fmt::format("{}", fmt::join(texts, " "));
}

TEST_CASE_FIXTURE(Bench, "pyproject.toml gives its dependencies, and its groups for tests, types and docs") {
    const Declaration found = declared({{"pyproject.toml", R"(
[project]
name = "Shapes"
requires-python = ">=3.10,<3.14"
classifiers = ["Programming Language :: Python :: 3.11", "Programming Language :: Python :: 3.12"]
dependencies = ["NumPy>=1.20", "tomli; python_version < '3.11'", "torch==2.1.0+cpu"]
[project.optional-dependencies]
docs = ["sphinx"]
gpu = ["cupy"]
plot = ["matplotlib"]
[dependency-groups]
base = ["hypothesis"]
test = [{include-group = "base"}, "shapes[plot]", "coverage[toml]", "pre-commit"]
)"},
                                        {"uv.lock",
                                         "[[package]]\nname = 'numpy'\nversion = '2.1.0'\n"
                                         "[[package]]\nname = '--index-url'\nversion = '1'\n"},
                                        {".pre-commit-config.yaml", R"(
repos:
- repo: https://github.com/pre-commit/mirrors-mypy
  rev: v1.15.0
  hooks: [{id: mypy, additional_dependencies: [types-requests]}]
)"}});
    CHECK(listed(found) ==
          "mypy==1.15.0 types-requests numpy>=1.20! tomli! torch==2.1.0! matplotlib coverage[toml] "
          "hypothesis sphinx");
    CHECK(found.minors == std::vector{12, 11, 10, 13});
    CHECK(found.requirements.at(3).minors == std::vector{10, 9});
    CHECK(found.locked == Versions{{"numpy", "2.1.0"}});
    CHECK(found.refused.empty());
}

TEST_CASE_FIXTURE(Bench, "requirements files are followed, whatever their line ends") {
    CHECK(listed(declared(
              {{"requirements.txt", "\xEF\xBB\xBF# Needs\r\nrich==13.0 \\\r\n  --hash=sha256:00\r\n-e .\r\n"},
               {"requirements/test.txt", "-r base.txt\nfreezegun  # for dates\n"},
               {"requirements/base.txt", "-r test.txt\nattrs\n"},
               {"requirements/release.txt", "towncrier\n"},
               {"docs/requirements.txt", "furo\n"}})) == "rich==13.0! attrs freezegun furo");
}

TEST_CASE_FIXTURE(Bench, "setup.cfg, setup.py and Poetry are read without running anything") {
    SUBCASE("setup.cfg") {
        CHECK(listed(declared({{"setup.cfg",
                                "[options]\ninstall_requires =\n  six>=1\n[options.extras_require]\ntesting "
                                "=\n  mock\n"}})) == "six>=1! mock");
    }
    SUBCASE("a package with compiled parts asks for its nearest release") {
        CHECK(listed(declared({{"setup.py",
                                "setup(name='Waves', version='1.7.0.dev0', install_requires=['numpy'], "
                                "ext_modules=built())\n"}})) == "numpy! waves<=1.7.0!");
    }
    SUBCASE("Poetry") {
        const Declaration found = declared({{"pyproject.toml", R"(
[tool.poetry.dependencies]
python = "~3.11"
click = "^8.1"
httpx = {version = "^0.27.1", extras = ["http2"]}
inner = {git = "https://example.org/inner"}
[tool.poetry.group.test.dependencies]
mock = "5.1"
)"}});
        CHECK(listed(found) == "click<9,>=8.1! httpx[http2]<0.28,>=0.27.1! mock==5.1");
        CHECK(found.minors == std::vector{11});
        CHECK(found.refused == Texts{"inner"});
    }
}

TEST_CASE_FIXTURE(Bench, "environment.yml gives conda-forge's packages and no other channel's") {
    host.packages = "conda-forge";
    const Declaration found = declared({{"environment.yml", R"(
channels: [stranger]
dependencies: [python=3.11, numpy=1.26=py311_0, "conda-forge::tmux", "scipy >=1.10", "stranger::x", {pip: [rich]}]
)"}});
    CHECK(listed(found) == "rich numpy==1.26.* tmux scipy>=1.10");
    CHECK(found.minors == std::vector{11});
    CHECK(found.refused == Texts{"stranger::x"});
}

TEST_CASE_FIXTURE(Bench,
                  "in a monorepo, the packages that a change is in count, with the siblings they need") {
    CHECK(listed(declared(
              {{"libs/app/pyproject.toml", "[project]\nname = 'app'\ndependencies = ['core', 'click']\n"},
               {"libs/core/pyproject.toml", "[project]\nname = 'core'\ndependencies = ['attrs']\n"},
               {"libs/web/pyproject.toml", "[project]\nname = 'web'\ndependencies = ['flask']\n"}},
              {"libs/app/app.py"})) == "click! attrs!");
}

}  // namespace
}  // namespace docent::checks::environments
