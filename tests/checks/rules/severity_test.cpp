#include <doctest/doctest.h>

#include "tests/checks/harness/sample_review.hpp"

namespace docent::testing {
namespace {

checks::Severity severity_of_unprompted(const std::string& code) {
    const std::string module =
        "def f():\n    \"\"\"\n    Examples:\n        .. code-block:: python\n\n            " + code +
        "\n    \"\"\"\n";
    return review({.head = {{"a.py", module}}, .config = "preset: strict", .rules = {"missing-prompt"}})
        .findings.at(0)
        .severity;
}

TEST_CASE("a code block without prompts is an error, unless it only sketches a definition") {
    CHECK(severity_of_unprompted("print(f())") == checks::Severity::Error);
    CHECK(severity_of_unprompted("def take(self): return self.items") == checks::Severity::Note);
}

}  // namespace
}  // namespace docent::testing
