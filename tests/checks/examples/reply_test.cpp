#include "checks/examples/reply.hpp"

#include <doctest/doctest.h>

#include "checks/examples/extract.hpp"
#include "tests/checks/harness/sample_review.hpp"

namespace docent::checks::examples {
namespace {

TEST_CASE("whatever the runner writes, each block gets a result that stays within it") {
    const ModulePtr module = testing::parsed("'''\n>>> 1\n1\n'''\n");
    const Block block = extract_blocks("a.py", *module, {}).front();
    const auto read = [&](const std::string& out) { return read_reply({.out = out}, {&block}); };
    const std::string opening = R"({"block": ")" + block.id + R"(", )";

    for (const std::string& nonsense :
         {std::string(), std::string("not json"), std::string("[1]"), std::string(100'000, '['),
          std::string(R"({"block": "another", "end": "finished"})"), opening + R"("end": 3})",
          opening + R"("end": "finished", "ran": ["one"]})"}) {
        const Reply reply = read(nonsense);
        CHECK(reply.runs.size() == 1);
        CHECK(reply.runs.at(block.id).state == Run::State::NotChecked);
    }

    const Reply crashed = read(opening + R"("end": "crash", "line": 999999, "ran": [-5, 999999]})");
    CHECK(crashed.runs.at(block.id).stop->line < block.text.size());
    CHECK_FALSE(crashed.repeatable);
    CHECK(read(opening + R"("end": "finished", "ran": [1]})").runs.at(block.id).state == Run::State::Passed);
}

}  // namespace
}  // namespace docent::checks::examples
