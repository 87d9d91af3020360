#include "checks/fixes/plan.hpp"

#include <doctest/doctest.h>

#include "tests/checks/harness/sample_review.hpp"

namespace docent::checks::fixes {
namespace {

/// Replaces the last occurrence of `old_text`.
Proposal replacing(const Module& module, std::string_view old_text, std::string new_text,
                   std::vector<NeededImport> imports = {}) {
    const std::size_t at = module.text().str().rfind(old_text);
    const Span span{module.text().position(at), module.text().position(at + old_text.size())};
    return {{{span, std::move(new_text)}}, std::move(imports)};
}

std::vector<std::optional<Fix>> planned(const Module& module, const std::vector<Proposal>& proposals,
                                        const ImportPolicy& policy = {}) {
    std::vector<Candidate> candidates;
    candidates.reserve(proposals.size());
    for (const Proposal& proposal : proposals)
        candidates.push_back({&proposal, proposal.splices[0].span.lines()});
    return plan("a.py", module, candidates, policy);
}

std::string fixed(std::string_view source, std::string_view old_text, std::string new_text,
                  std::vector<NeededImport> imports = {}, const ImportPolicy& policy = {}) {
    const auto module = testing::parsed(source);
    const auto fixes =
        planned(*module, {replacing(*module, old_text, std::move(new_text), std::move(imports))}, policy);
    return module->text().encode_with(fixes[0].value().edits).value();
}

const std::string kFuture = "from __future__ import annotations\n\n";
const NeededImport kAny{"typing", "Any"};
const NeededImport kSequence{"collections.abc", "Sequence"};

TEST_CASE("a needed name joins its module's import in sorted order") {
    CHECK(fixed("from typing import TYPE_CHECKING, Literal\nx: T\n", "T\n", "Any\n", {kAny}) ==
          "from typing import TYPE_CHECKING, Any, Literal\nx: Any\n");
    CHECK(fixed("from typing import (\n    cast,\n)\nx: T\n", "T", "Any", {kAny}) ==
          "from typing import (\n    Any,\n    cast,\n)\nx: Any\n");
    CHECK(fixed("from typing import Any\nx: T\n", "T", "Any", {kAny}) == "from typing import Any\nx: Any\n");
}

TEST_CASE("a new import goes in its own section") {
    CHECK(fixed("'Doc.'\n\nx: T\n", "T", "Any", {kAny}) == "'Doc.'\n\nfrom typing import Any\n\nx: Any\n");
    CHECK(fixed("x: T\n", "T", "Any", {kAny}) == "from typing import Any\n\nx: Any\n");
    CHECK(fixed(kFuture + "import numpy\nx: T\n", "T", "Any", {kAny}) ==
          kFuture + "from typing import Any\n\nimport numpy\nx: Any\n");
    CHECK(fixed("import os\n\nimport numpy\nx: T\n", "T", "Any", {kAny}) ==
          "import os\nfrom typing import Any\n\nimport numpy\nx: Any\n");
}

TEST_CASE("an import for annotations goes under TYPE_CHECKING only where they are not evaluated") {
    const std::string guard = "from typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n";
    const std::string import = "from collections.abc import Sequence\n";
    CHECK(fixed(kFuture + guard + "    import os\n\nx: T\n", "T", "Sequence", {kSequence}) ==
          kFuture + guard + "    import os\n    " + import + "\nx: Sequence\n");
    CHECK(fixed(guard + "    import os\n\nx: T\n", "T", "Sequence", {kSequence}).starts_with(import));
    CHECK(fixed(kFuture + "x: T\n", "T", "Sequence", {kSequence}, {.open_guard = true}) ==
          kFuture + guard + "    " + import + "\nx: Sequence\n");
}

TEST_CASE("an import goes when the fix takes its last use") {
    CHECK(fixed("from typing import Any, List\nx: List[Any]\n", "List", "list") ==
          "from typing import Any\nx: list[Any]\n");
    CHECK(fixed(kFuture +
                    "from typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    from a import B\n\nx: B\n",
                "B", "int") == kFuture + "x: int\n");
}

TEST_CASE("an import stays while anything may use it") {
    for (const std::string use :
         {"y: List\n", "y: 'List[int]'\n", "__all__ = ['List']\n", "def f():\n    '>>> List'\n"}) {
        CHECK(fixed("from typing import List\n" + use + "x: List\n", "List", "list")
                  .starts_with("from typing import List"));
    }
    CHECK(fixed("from a import B\nx: B\n", "B", "int", {}, {.keep_unused = true}) ==
          "from a import B\nx: int\n");
    CHECK(fixed("from a import B  # why\nx: B\n", "B", "int") == "from a import B  # why\nx: int\n");
}

TEST_CASE("fixes on one line become one, and a contradicting one gives way") {
    const auto module = testing::parsed("def f(a: X, b: Y): ...\n");
    const auto fixes = planned(*module, {replacing(*module, "X", "int"), replacing(*module, "Y", "str"),
                                         replacing(*module, "X", "bool")});
    CHECK(fixes[0].value().edits.at(0).replacement == "def f(a: int, b: str): ...\n");
    CHECK((fixes[0] == fixes[1]));
    CHECK_FALSE(fixes[2]);
}

TEST_CASE("fixes that need the same import stay apart, and different ones merge") {
    const auto module = testing::parsed("from typing import cast\n\n\n\n\na: X\n\n\n\n\nb: Y\n");
    const auto same =
        planned(*module, {replacing(*module, "X", "Any", {kAny}), replacing(*module, "Y", "Any", {kAny})});
    CHECK(same[0].value().edits.size() == 2);
    CHECK((same[0].value().edits[0] == same[1].value().edits[0]));
    const auto mixed = planned(
        *module, {replacing(*module, "X", "Any", {kAny}), replacing(*module, "Y", "IO", {{"typing", "IO"}})});
    CHECK(mixed[1].value().edits.at(0).replacement == "from typing import IO, Any, cast\n");
}

TEST_CASE("one fix does not remove the import that another needs") {
    const auto module = testing::parsed("from typing import Any\n\n\n\n\na: Any\n\n\n\n\nb: Y\n");
    const auto fixes =
        planned(*module, {replacing(*module, "Any", "int"), replacing(*module, "Y", "Any", {kAny})});
    CHECK(fixes[0].value().edits.size() == 1);
}

TEST_CASE("an inserted line is attached to the finding above it") {
    const auto module = testing::parsed("a\nb\n");
    const Proposal proposal{{{{{2, 0}, {2, 0}}, "new\n"}}};
    const Edit edit = plan("a.py", *module, {{&proposal, {1, 1}}}, {})[0].value().edits.at(0);
    CHECK((edit.lines == LineRange{1, 1}));
    CHECK(edit.replacement == "a\nnew\n");
}

TEST_CASE("a file with mixed line ends gets no one-click fix") {
    const auto module = testing::parsed("a\r\nb\n");
    CHECK_FALSE(planned(*module, {replacing(*module, "b", "c")})[0].value().one_click);
}

}  // namespace
}  // namespace docent::checks::fixes
