#include "checks/examples/extract.hpp"

#include <doctest/doctest.h>

#include "checks/examples/docstring.hpp"
#include "checks/examples/scanner.hpp"
#include "tests/checks/harness/sample_review.hpp"

namespace docent::checks::examples {
namespace {

using Strings = std::vector<std::string>;

/// "LINE:COLUMN source -> output" for each statement.
Strings outline(const Block& block) {
    Strings rows;
    for (const Statement& statement : block.statements) {
        const Position at = block.text[statement.first].span.begin;
        rows.push_back(fmt::format("{}:{} {} -> {}", at.line, at.column, block.source_text(statement),
                                   block.shown_text(statement)));
    }
    return rows;
}

TEST_CASE("statements keep their lines of the file through escapes, joined lines and adjacent literals") {
    const ModulePtr module = testing::parsed(R"py(def escaped():
    """\
    One \
    line.\nAnother, with \\n in it.

    >>> "a\\tb"
    'ab'
    """

def raw():
    r""">>> "\n" \
    ...     "x"
    '\nx'"""

def adjacent():
    (">>> 1\n"  # a "comment"
     "1\n"
     '>>> 2\n')
)py");
    const std::vector<Block> blocks = extract_blocks("a.py", *module, {});
    REQUIRE(blocks.size() == 3);
    CHECK(outline(blocks[0]) == Strings{"6:4 \"a\\tb\" -> 'ab'\n"});
    CHECK(outline(blocks[1]) == Strings{"11:8 \"\\n\" \\\n    \"x\" -> '\\nx'\n"});
    CHECK(outline(blocks[2]) == Strings{"16:6 1 -> 1\n", "18:6 2 -> "});
    CHECK_FALSE(blocks[0].text[blocks[0].statements[0].first].verbatim);

    CHECK(escape_for(blocks[0].from, "a\\b") == "a\\\\b");
    CHECK(escape_for(blocks[1].from, "a\\b") == "a\\b");
    CHECK_FALSE(escape_for(blocks[0].from, "\"\"\""));
    CHECK_FALSE(escape_for(blocks[0].from, "\x1b[0m"));
    CHECK(escape_for(Source{}, "\"\"\"\\") == "\"\"\"\\");
}

TEST_CASE("a code-block ends at a less indented line, and is a block of its own only when asked") {
    const ModulePtr module = testing::parsed(R"py("""
>>> outside

.. code-block:: python
    :name: first

    >>> one  # doctest: +SKIP('a (b), c'), -ELLIPSIS
  # dropped
    >>> two

Prose.

.. code-block:: pycon

    >>> three
"""
)py");
    const std::vector<Block> apart = extract_blocks("a.py", *module, {.code_blocks_only = true});
    REQUIRE(apart.size() == 2);
    CHECK(apart[0].name == "first");
    CHECK(apart[0].lines == LineRange{4, 9});
    CHECK(apart[0].statements.size() == 2);
    CHECK(apart[1].name == "2");
    REQUIRE(apart[0].directives.size() == 2);
    CHECK(apart[0].directives[0].argument == "'a (b), c'");
    CHECK_FALSE(apart[0].directives[1].on);
    CHECK(apart[0].runner->manners().extended_syntax);
    CHECK_FALSE(apart[1].runner->manners().extended_syntax);

    const std::vector<Block> together = extract_blocks("a.py", *module, {});
    REQUIRE(together.size() == 1);
    CHECK(together[0].statements.size() == 4);
}

TEST_CASE("prompts follow decorators, clauses, brackets and strings") {
    const Strings code = {"@cache", "def f():",  "",         "    pass", "",   "try:", "    f()",
                          "# why",  "except E:", "    pass", "x = '''",  "#)", "'''",  "y = 1"};
    std::string marks;
    for (const std::string_view prompt : prompts_for(code)) marks += prompt.empty() ? ' ' : prompt.front();
    CHECK(marks == ">... >....>..>");
}

}  // namespace
}  // namespace docent::checks::examples
