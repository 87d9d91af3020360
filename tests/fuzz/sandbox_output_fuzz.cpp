// Whatever a project's code makes the example runner write, the reply is about the block that was asked for.
#include <cstdint>
#include <cstdlib>

#include "checks/examples/reply.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace docent::checks::examples;
    static const Block kBlock{.path = "a.py",
                              .id = "b",
                              .text = {{.text = ">>> x = 1", .role = Role::Prompt},
                                       {.text = ">>> x", .role = Role::Prompt},
                                       {.text = "1", .role = Role::Output}},
                              .statements = {{0, 1, 1, true}, {1, 2, 3, true}}};
    const Reply reply =
        read_reply({.out = std::string(reinterpret_cast<const char*>(data), size)}, {&kBlock});
    const Run& run = reply.runs.at("b");
    const bool stops_outside = run.stop && run.stop->line >= kBlock.text.size();
    if (reply.runs.size() != 1 || run.steps.size() != kBlock.statements.size() || stops_outside) std::abort();
    return 0;
}
