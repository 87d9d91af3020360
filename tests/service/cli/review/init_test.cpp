#include <doctest/doctest.h>

#include "tests/service/cli/review/checkout.hpp"

namespace docent::testing {
namespace {

TEST_CASE_FIXTURE(Checkout, "init says what it would check, writes only if asked, and replaces no file") {
    repository.commit({{"tox.ini", "[testenv]\ncommands = mypy pkg\n"}, {"pkg/__init__.py", ""}});
    const auto settings = repository.path() / ".github/docent.yml";
    const auto looked = docent({"init"});
    CHECK(looked.out.contains("`mypy` is run by `tox.ini`"));
    CHECK(looked.out.contains("declares no dependencies"));
    CHECK_FALSE(std::filesystem::exists(settings));

    write_file(settings, "preset: strict\n");
    CHECK(docent({"init", "--write-config", "--write-workflow"})
              .out.contains("Wrote `.github/workflows/docent.yml`"));
    CHECK(read_file(settings) == "preset: strict\n");
}

}  // namespace
}  // namespace docent::testing
