// How functions are used from outside their bodies: in the code of examples, and in runs.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::evidence {

/// The types that passed through one function in a run, written as annotations with full names: "int",
/// "None", "list[str]", "numpy.ndarray". Calls that raised are left out.
struct ObservedTypes {
    std::map<std::string, std::set<std::string>> parameters;
    std::set<std::string> results;
};

/// By path and Definition::key.
using Observations = std::map<std::pair<std::string, std::string>, ObservedTypes>;

/// One call in a test run that returned or yielded. Types are written as in ObservedTypes.
struct ObservedCall {
    std::string test;
    bool direct = false;   ///< The test made the call, not the project's code.
    bool patched = false;  ///< The test replaces parts of the project.
    std::map<std::string, std::vector<std::string>> arguments;
    std::string result;
    std::string yielded;
};

/// By path and Definition::key.
using TestCalls = std::map<std::pair<std::string, std::string>, std::vector<ObservedCall>>;

/// The statements of one example.
struct Snippet {
    std::string path;
    const Definition* owner = nullptr;
    ModulePtr code;
    std::vector<Position> origins;  ///< Where each line of `code` starts in the file.
};

struct Usage {
    std::vector<Snippet> snippets;
    Observations in_examples;
    std::shared_ptr<const TestCalls> in_tests;  ///< Null if no tests ran.
};

}  // namespace docent::checks::evidence
