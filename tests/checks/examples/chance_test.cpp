#include "checks/examples/chance.hpp"

#include <doctest/doctest.h>

#include "tests/checks/examples/bench.hpp"

namespace docent::checks::examples {
namespace {

/// How many different numbers the further draws of one example print.
std::size_t different_draws(std::string_view on_import, std::string_view generator) {
    Bench bench(kNothing,
                {{"a.py", fmt::format("import random\n{}\n", on_import) +
                              function("f", ">>> f()\n0.5", fmt::format("return {}.random()", generator))}});
    const Facts facts = bench.run();
    const Block& block = bench.catalogue().blocks.front();
    const auto draws = draw_again({{&block, facts.run_of(block)}}, bench.prober(), &Prober::run_head);
    REQUIRE(draws.front().size() == kDraws);
    std::set<std::string> printed;
    for (const Run& run : draws.front()) printed.insert(run.steps.front().got.value());
    return printed.size();
}

TEST_CASE("each further draw has its own numbers, unless the import seeds the generator") {
    CHECK(different_draws("", "random") == kDraws);
    CHECK(different_draws("random.random()", "random") == kDraws);
    CHECK(different_draws("random.seed()", "random") == kDraws);
    CHECK(different_draws("class Dice:\n    own = random.Random()", "Dice.own") == kDraws);
    CHECK(different_draws("random.seed(1)", "random") == 1);
    CHECK(different_draws("own = random.Random(1)", "own") == 1);
}

TEST_CASE("a draw is noticed though no code that ran says `random`") {
    const auto draws = [](std::string_view on_import, std::string_view body) {
        const std::string module =
            fmt::format("import random\n{}\n", on_import) + function("f", ">>> _ = f()", body);
        return Bench(kNothing, {{"a.py", module}}).run().runs.at("a.py:f:1").used_chance;
    };
    CHECK(draws("own = random.Random()", "return own.getrandbits(1)"));
    CHECK(draws("from random import getrandbits", "return getrandbits(1)"));
    CHECK_FALSE(draws("append = [].append", "return append(1)"));
}

TEST_CASE("an example passes if it only needs a generator to agree with the seed that the import drew") {
    const std::string module = "import random\nSEED = random.getrandbits(64)\nown = random.Random(SEED)\n" +
                               function("f", ">>> own.random() == random.Random(SEED).random()\nTrue");
    CHECK(Bench(kNothing, {{"a.py", module}}).run().counts.passed == 1);
}

/// The run of an untouched example, in a change to the function that it expects to return True.
Run run_after(std::string_view old_result, std::string_view new_result) {
    const auto module = [](std::string_view result) -> Texts {
        // Only one fork of an import can make this folder, which takes the luck out of the draws.
        return {{"a.py",
                 "import os, random, tempfile\n"
                 "MARK = tempfile.mkdtemp() + '/drawn'\n"
                 "def is_first():\n"
                 "    try:\n        os.mkdir(MARK)\n    except FileExistsError:\n        return False\n"
                 "    return True\n" +
                     function("f", ">>> f()\nTrue", fmt::format("return {}", result))}};
    };
    return Bench(module(old_result), module(new_result)).run().runs.at("a.py:f:1");
}

TEST_CASE("an untouched example that draws at the base too is the change's fault only beyond doubt") {
    constexpr std::string_view kPasses = "random.random() < 1";
    constexpr std::string_view kFails = "random.random() > 1";

    SUBCASE("the head fails every draw and the base none") {
        const Run run = run_after(kPasses, kFails);
        CHECK(run.has_mismatch());
        CHECK_FALSE(run.steps.front().preexisting);
    }
    SUBCASE("the base passes only its first draw") {
        CHECK(run_after("random.random() < 1 and is_first()", kFails).steps.front().preexisting);
    }
    SUBCASE("the head fails only its first draw") {
        const Run run = run_after(kPasses, "random.random() < 1 and not is_first()");
        CHECK(run.state == Run::State::NotChecked);
        CHECK(run.reason.key == "examples.fails_by_chance");
    }
    SUBCASE("the head raises only in its first draw") {
        const Run run = run_after(kPasses, "random.random() < 1 / (not is_first())");
        CHECK(run.reason.key == "examples.fails_by_chance");
    }
    SUBCASE("the base draws nothing") {
        const Run run = run_after("True", "random.random() < 1 and not is_first()");
        CHECK(run.steps.front().varies);
        CHECK_FALSE(run.steps.front().preexisting);
    }
}

}  // namespace
}  // namespace docent::checks::examples
