#include "checks/examples/chance.hpp"

#include <doctest/doctest.h>

#include "checks/examples/variation.hpp"
#include "tests/checks/examples/bench.hpp"

namespace docent::checks::examples {
namespace {

/// How many different numbers the further draws of one example print.
std::size_t different_draws(std::string_view on_import, std::string_view generator) {
    Bench bench(kNothing,
                {{"a.py", fmt::format("import random\n{}\n", on_import) +
                              function("f", ">>> f()\n0.5", fmt::format("return {}.random()", generator))}});
    const Results facts = bench.run();
    const Block& block = bench.catalogue().blocks.front();
    const auto draws =
        draw_again({{&block, facts.run_of(block)}}, {&block}, bench.prober(), &Prober::run_head);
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
    CHECK(draws("class Coin:\n    toss = random.Random().getrandbits", "return Coin.toss(1)"));
    CHECK_FALSE(draws("append = [].append", "return append(1)"));
}

TEST_CASE("an example passes if it only needs a generator to agree with the seed that the import drew") {
    const std::string module =
        "import random\nSEED = random.getrandbits(64)\nown = random.Random(SEED)\n" +
        function("f", ">>> own.randint(1, 2) == random.Random(SEED).randint(1, 2)\nTrue");
    CHECK(Bench(kNothing, {{"a.py", module}}).run().counts.passed == 1);
}

TEST_CASE("further draws import in advance just what the first run did") {
    // rpds is installed in docent's own environment, and nothing else imports it.
    const auto preloaded = [](int importers) {
        std::string module;
        for (int number = 0; number < importers; ++number) {
            module += function(fmt::format("f{}", number),
                               ">>> import sys\n>>> print('rpds' in sys.modules)\n>>> import rpds");
        }
        Bench bench(kNothing, {{"a.py", module}});
        const Results facts = bench.run();
        std::vector<const Block*> blocks;
        for (const Block& block : bench.catalogue().blocks) blocks.push_back(&block);
        const auto draws = draw_again({{blocks.front(), facts.run_of(*blocks.front())}}, blocks,
                                      bench.prober(), &Prober::run_head);
        return draws.front().at(0).steps.at(1).printed;
    };
    CHECK(preloaded(1) == "False\n");
    CHECK(preloaded(2) == "True\n");
}

TEST_CASE("output that depends on what earlier examples drew from a seeded generator is not faulted") {
    const auto run_of = [](std::string_view example, const std::function<void(Request&)>& adjust = {}) {
        const std::string module = "import random\nrandom.seed(1)\n" + function("f", example);
        return Bench(kNothing, {{"a.py", module}}, adjust).run().runs.at("a.py:f:1");
    };
    constexpr std::string_view kSecondNumber = ">>> random.randrange(1000)\n582";
    CHECK(run_of(kSecondNumber).state == Run::State::NotChecked);
    CHECK(run_of(kSecondNumber).reason.key == "examples.shared_stream");
    CHECK(run_of(">>> random.randrange(1000)\n137").state == Run::State::Passed);

    CHECK(run_of(">>> len(random.sample(range(9), 3))\n2").steps.back().got == "3\n");
    CHECK(run_of(fmt::format(">>> random.seed(int('1'))\n{}", kSecondNumber)).steps.back().got == "137\n");
    const auto seed_each = [](Request& request) { request.settings.examples.setup = "random.seed(1)"; };
    CHECK(run_of(kSecondNumber, seed_each).steps.back().got == "137\n");
}

TEST_CASE("a word that only holds `seed` is not taken for one") {
    const auto is_left_to_chance = [](std::string_view first_line) {
        Bench bench(kNothing,
                    {{"a.py", "import random\n" + function("f", fmt::format(">>> {}\n>>> _ = random.random()",
                                                                            first_line))}});
        const Results facts = bench.run();
        const Block& block = bench.catalogue().blocks.front();
        return leaves_to_chance(block, *facts.run_of(block));
    };
    CHECK(is_left_to_chance("seeds = ['oak', 'elm']"));
    CHECK(is_left_to_chance("random.seed(None)"));
    CHECK_FALSE(is_left_to_chance("random.seed(3)"));
}

/// Its example expects True. `is_first` takes the luck out of the draws: it is false in all but one fork of
/// an import, and in the imports that confirm a draw.
Texts module_returning(std::string_view result) {
    return {
        {"a.py", fmt::format(R"(import os, random, tempfile
MARK = tempfile.mkdtemp() + '/drawn'
def is_first():
    try:
        os.mkdir(MARK)
    except FileExistsError:
        return False
    return int(os.environ['PYTHONHASHSEED']) < {}
{})",
                             kHashSeeds, function("f", ">>> f()\nTrue", fmt::format("return {}", result)))}};
}

/// The run of that example, which the change leaves alone.
Run run_after(std::string_view old_result, std::string_view new_result) {
    return Bench(module_returning(old_result), module_returning(new_result)).run().runs.at("a.py:f:1");
}

TEST_CASE("a shown value that holds only at first is found under either runner") {
    for (const Dialect dialect : {Dialect::Doctest, Dialect::Xdoctest}) {
        Bench bench(kNothing, module_returning("random.random() < 1 and is_first()"),
                    [&](Request& request) { request.settings.examples.dialect = dialect; });
        const Step step = bench.run().runs.at("a.py:f:1").steps.front();
        CHECK(step.got.has_value());
        CHECK(step.varies);
    }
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
