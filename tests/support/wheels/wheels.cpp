#include "tests/support/wheels/wheels.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"
#include "tests/support/results.hpp"

namespace docent::testing {

std::filesystem::path write_wheels(const std::filesystem::path& folder, const std::vector<Wheel>& wheels) {
    constexpr const char* kZip = R"(
import json, sys, zipfile
for name, files in json.load(sys.stdin).items():
    with zipfile.ZipFile(name, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
)";
    nlohmann::json archives;
    for (const Wheel& wheel : wheels) {
        const std::string stem = fmt::format("{}-{}", wheel.name, wheel.version);
        std::string metadata =
            fmt::format("Metadata-Version: 2.1\nName: {}\nVersion: {}\n", wheel.name, wheel.version);
        for (const std::string& need : wheel.needs) metadata += fmt::format("Requires-Dist: {}\n", need);
        auto files = wheel.files;
        files.insert(
            {{wheel.name + "/__init__.py", fmt::format("VERSION = '{}'\n", wheel.version)},
             {wheel.name + "/py.typed", ""},
             {stem + ".dist-info/METADATA", metadata},
             {stem + ".dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"},
             {stem + ".dist-info/RECORD", ""}});
        for (const auto& [path, text] : files) files[stem + ".dist-info/RECORD"] += path + ",,\n";
        archives[stem + "-py3-none-any.whl"] = files;
    }
    std::filesystem::create_directories(folder);
    const auto ran = must(checks::process::run({.argv = {checks::process::tool("python"), "-Ic", kZip},
                                                .directory = folder,
                                                .input = archives.dump()}));
    if (!ran.succeeded()) throw std::runtime_error(ran.complaint());
    return folder;
}

}  // namespace docent::testing
