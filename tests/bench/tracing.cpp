// The tests of networkx's graph classes, plain and with the types of every method recorded.
#include <re2/re2.h>

#include "checks/engine/session.hpp"
#include "checks/project/loader.hpp"
#include "checks/system/process/process.hpp"
#include "checks/tools/tracer/test_files.hpp"
#include "checks/tools/tracer/tracer.hpp"
#include "tests/bench/rows.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"

namespace docent::bench {
namespace {

namespace fs = std::filesystem;
using testing::must;

constexpr int kTracingRounds = 5;

/// Leaves networkx with these tests alone, so that both sides run the same.
void copy_networkx(const fs::path& python, const testing::GitRepository& repository) {
    const auto found = checks::process::run(
        {.argv = {python, "-c", "import networkx; print(networkx.__path__[0], end='')"}});
    fs::copy(must(found).out, repository.path() / "networkx", fs::copy_options::recursive);
    const std::vector<fs::directory_entry> files(
        std::from_range, fs::recursive_directory_iterator(repository.path() / "networkx"));
    for (const fs::path& file : files) {
        const std::string& name = file.native();
        if (checks::tools::is_test_module(name) && !name.contains("/classes/") && !name.contains("/flow/"))
            fs::remove(file);
    }
    repository.commit({{".gitignore", "__pycache__\n.pytest_cache\n"}});
}

}  // namespace

Figures tracing() {
    const fs::path python = baselines_dir() / "python/bin/python";
    const testing::GitRepository repository;
    copy_networkx(python, repository);
    int plain_tests = 0;
    const auto plain = [&] {
        return seconds([&] {
            const auto ran = checks::process::run(
                {.argv = {python, "-m", "pytest", "-q", "networkx"}, .directory = repository.path()});
            require(RE2::PartialMatch(must(ran).out, R"((\d+) passed)", &plain_tests), "pytest failed");
        });
    };
    plain();

    const testing::TempDir cache;
    const checks::Request request{.mode = checks::Mode::Audit,
                                  .paths = {"networkx/classes", "networkx/algorithms/flow"},
                                  .settings = {.exclude = {"tests"}}};
    const checks::Host host{.repository = repository.path(),
                            .python = python,
                            .cache_dir = cache.path(),
                            .repository_key = "bench"};
    const auto workspace = must(checks::open_workspace(request, host, {}));
    std::pair<double, double> times;
    checks::Report report;
    must(checks::in_session(request, host, {}, workspace, report, [&](const checks::Runtime& runtime) {
        const auto loaded = must(checks::load_change(workspace, runtime));
        const std::vector<const checks::ChangedFile*> files(
            std::from_range,
            loaded.change.files | std::views::transform([](const auto& file) { return &file; }));
        const auto traced = [&] {
            return seconds([&] {
                const auto trace = checks::tools::trace_tests(loaded.change, files, runtime);
                require(trace.tests >= plain_tests && !trace.calls.empty(),
                        fmt::format("{} of {} tests were traced", trace.tests, plain_tests));
            });
        };
        times = in_turns(kTracingRounds, traced, plain);
        return checks::Result<void>();
    }));
    return {{fmt::format("{} tests traced in the sandbox, beside plain pytest", plain_tests), "s",
             times.first, times.second, at_most(1.3)}};
}

}  // namespace docent::bench
