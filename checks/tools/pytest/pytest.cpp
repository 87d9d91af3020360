#include "checks/tools/pytest/pytest.hpp"

#include <algorithm>

#include <re2/re2.h>

namespace docent::checks::tools {
namespace {

using nlohmann::json;

class UnderPytest : public Runner {
public:
    UnderPytest(RunnerPtr inner, json options) : inner_(std::move(inner)), options_(std::move(options)) {}

    [[nodiscard]] Manners manners() const override { return inner_->manners(); }
    [[nodiscard]] Cut cut(std::span<const IndentedLine> lines) const override { return inner_->cut(lines); }
    [[nodiscard]] json describe() const override { return inner_->describe(); }
    [[nodiscard]] json host() const override { return options_; }

private:
    RunnerPtr inner_;
    json options_;
};

}  // namespace

json pytest_options(const ExampleRun& run) {
    // They start other processes, trace, write into the repository, or choose tests by an earlier run.
    static const RE2 disturbing(
        R"(-n|--(?:numprocesses|maxprocesses|dist|tx|forked|cov|no-cov|reruns|only-rerun|timeout|randomly|junit|)"
        R"(pdb|trace|lf|ff|nf|sw|last-failed|failed-first|stepwise|testmon|basetemp|log-file|html|report-log|)"
        R"(pyargs|rootdir|splits|group|parallel|doctest-plus-generate-diff|update-examples))");
    std::vector<std::string> arguments = run.addopts;
    arguments.append_range(run.flags);
    std::erase_if(arguments, [](std::string_view word) { return RE2::Consume(&word, disturbing); });
    // Rewriting asserts would import files past docent's finder, and pytest-timeout wants the same alarm.
    arguments.append_range(std::array{"-oaddopts=", "-ocache_dir=/tmp/pytest-cache", "--log-file=/dev/null",
                                      "--assert=plain", "--capture=no", "--tb=no", "-pno:timeout",
                                      "-pno:randomly"});
    return {{"folder", run.folder},       {"config", run.config},   {"arguments", arguments},
            {"paths", run.scope.paths()}, {"plugins", run.plugins}, {"environment", run.environment}};
}

RunnerPtr under_pytest(RunnerPtr inner, const ExampleRun& run, bool collects) {
    json options = pytest_options(run);
    options["probe"] = "probe.tools.pytest.serve";
    options["collects"] = collects;
    options["driver"] = collects ? run.driver : "";
    if (!collects) options["plugins"] = json::array();
    return std::make_shared<UnderPytest>(std::move(inner), std::move(options));
}

}  // namespace docent::checks::tools
