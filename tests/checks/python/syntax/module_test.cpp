#include <doctest/doctest.h>

#include "checks/python/syntax/tree_reader.hpp"
#include "tests/checks/harness/sample_review.hpp"

namespace docent::checks {
namespace {

using testing::parsed;

TEST_CASE("definitions that share a name get keys of their own") {
    const auto module = parsed(R"(class Lamp:
    """A lamp."""
    @property
    def on(self): ...
    @on.setter
    def on(self, value):
        def inner(): ...
        return 1
if True:
    def twin(): ...
else:
    def twin(): ...
)");
    const std::vector<std::string> keys(std::from_range,
                                        module->definitions() | std::views::transform(&Definition::key));
    CHECK(fmt::format("{}", fmt::join(keys, " ")) ==
          " Lamp Lamp.on Lamp.on#setter Lamp.on.inner twin twin#2");
    CHECK(module->find("Lamp")->docstring->value() == "A lamp.");
    CHECK(module->find("Lamp.on.inner")->inner);
    CHECK(module->definition_at(5).key == "Lamp.on#setter");
    CHECK(module->definition_at(8).key == "Lamp.on#setter");
    CHECK(module->definition_at(9).key.empty());
}

TEST_CASE("a name is resolved through the import that bound it") {
    const auto module = parsed("import typing as t, os.path\nfrom ..a import b as c\nfrom . import d\n");
    CHECK(module->resolve("t.List") == "typing.List");
    CHECK(module->resolve("os.sep") == "os.sep");
    CHECK(module->resolve("c.e") == "..a.b.e");
    CHECK(module->resolve("d") == ".d");
    CHECK(module->resolve("unknown") == "unknown");
}

TEST_CASE("a hash in a string is no comment, and one between strings is") {
    const auto module = parsed("x = ('#a'  # one\n     \"\"\"\n#b\\\"\"\"\")  # two\n");
    REQUIRE_FALSE(module->error());
    const auto comments = module->comments({1, 3});
    REQUIRE(comments.size() == 2);
    CHECK(comments[0].text == "# one");
    CHECK(comments[1].at.line == 3);
}

TEST_CASE("columns are bytes, so a node's source is right after Chinese text") {
    const auto module = parsed("名 = f('中', value)\n");
    CHECK(module->source(*find_all(module->root(), Ast::Name).back()) == "value");
}

TEST_CASE("shape ignores layout and docstrings, and annotations when asked") {
    const auto plain = parsed("def f(a, b=1):\n    c = a\n    return c\n");
    const auto typed = parsed(
        "def f(a: int,\n      b: int = 1) -> int:\n    'Doc.'\n    d: str\n    c: int = a  # x\n    return "
        "c\n");
    const auto other = parsed("def f(a, b=2):\n    c = a\n    return c\n");
    CHECK(shape(plain->root(), {.annotations = false}) == shape(typed->root(), {.annotations = false}));
    CHECK(shape(plain->root()) != shape(typed->root()));
    CHECK(shape(plain->root()) != shape(other->root()));
}

TEST_CASE("text that does not parse gives its error and an empty tree") {
    const auto module = parsed("x = 1\ndef f(:\n");
    CHECK(module->error().value().at.line == 2);
    CHECK(module->root().nodes.empty());
    CHECK(parsed("x = 1" + absl::StrJoin(std::vector<std::string>(5000, " + 1"), ""))
              ->error()
              .value()
              .at.line == 0);
}

TEST_CASE("odd constants survive the trip") {
    const auto module = parsed("a = '\\ud800'\nb = 0x" + std::string(5000, 'f') + "\nc = {**a}\n");
    REQUIRE_FALSE(module->error());
    CHECK(find_all(module->root(), Ast::Absent).size() == 1);
}

TEST_CASE("every construct of the grammar is read") {
    const auto module = parsed(R"(
type A[T: int = int, *U, **V] = list[T]
def f():
    if a: b = 1
@d
class C[T](B, metaclass=M):
    async def f(a, /, b=1, *c, d=2, e, **g) -> None:
        global x; nonlocal y
        async for i in j: await k
        async with l as m: yield n; yield from o
        while p and not q or r: break
        for s in t: continue
        try: raise u from v
        except* E as w: pass
        finally: del x[1:2:3], y.z
        try: assert a < b <= c, f"{a!r:>{b}}" + t"{a!r:3}"
        except E: a += (b := lambda: -c if d is e else ~f @ g)
        match a:
            case [1, None, *b] | {"c": d, **e} | F(g, h=i) as j if k: import l.m as n
        with a: from .. import b
        c: int = [d async for d in e if f], {g for g in h}, {i: j for i in j}, (k for k in l), {1}, {**m}, [*n]
        return f(o, p=q)
)");
    REQUIRE_FALSE(module->error());
    for (int kind = 0; kind <= static_cast<int>(Ast::TypeVarTuple); ++kind) {
        CAPTURE(kind);
        CHECK_FALSE(find_all(module->root(), static_cast<Ast>(kind)).empty());
    }
}

TEST_CASE("a hash inside the quotes of a formatted string is no comment") {
    const auto module = parsed("名 = f'{d['#']}'  # 注\n");
    REQUIRE(module->comments({1, 1}).size() == 1);
    CHECK(module->comments({1, 1}).front().text == "# 注");
}

TEST_CASE("output that is no tree is refused") {
    for (const char* json :
         {"", "[]", R"({"rows":[]})", R"({"rows":[[1,"A","",0,0,0,0]]})", R"({"rows":[[0,5]]})"}) {
        CHECK(read_tree(Text(), json) == nullptr);
    }
}

}  // namespace
}  // namespace docent::checks
