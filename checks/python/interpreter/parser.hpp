// Parses Python with Python's own parser, in a sandbox where no project code runs.
#pragma once

#include <map>
#include <mutex>
#include <stop_token>
#include <vector>

#include "checks/python/interpreter/interpreter.hpp"
#include "checks/python/syntax/module.hpp"

namespace docent::checks {

/// Thread-safe. A call costs a process, so pass texts together; one seen before costs nothing.
class Parser {
public:
    Parser(const Pythons& pythons, std::stop_token stop) : pythons_(pythons), stop_(std::move(stop)) {}

    /// One module for each text, in order. `await` may stand outside a function, as in examples.
    [[nodiscard]] Result<std::vector<ModulePtr>> parse(std::vector<Text> texts);

private:
    const Pythons& pythons_;
    std::stop_token stop_;
    std::mutex mutex_;
    std::map<std::string, ModulePtr> known_;
};

}  // namespace docent::checks
