// Real programs for the sandbox's tests.
#pragma once

#include <string>

#include "checks/system/process/tools.hpp"
#include "checks/system/sandbox/sandbox.hpp"
#include "tests/support/results.hpp"

namespace docent::checks::sandbox {

inline Job python_job(const std::string& code, const Limits& limits = {}) {
    return {.argv = {process::tool("python"), "-I", "-S", "-c", code},
            .mounts = {{.source = process::tools_dir(), .target = process::tools_dir()}},
            .limits = limits};
}

inline Job shell_job(const std::string& script, const Limits& limits = {}) {
    return {.argv = {"sh", "-c", script}, .limits = limits};
}

inline std::string printed_by(const Job& job) {
    const Outcome outcome = testing::must(run(job));
    return outcome.out + outcome.err;
}

}  // namespace docent::checks::sandbox
