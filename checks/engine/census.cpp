#include "checks/engine/census.hpp"

#include "checks/engine/engine.hpp"

namespace docent::checks {

void make_census(Request& request) {
    request.mode = Mode::Audit;
    request.with_fixes = false;
    for (const RuleInfo& rule : list_rules()) {
        if (!rule.about_examples || rule.severity != Severity::Error)
            request.settings.disable.push_back(rule.name);
    }
}

std::vector<std::string> tests_and_scripts() {
    // Within a package, a folder such as tools/ or test/ may be part of the library.
    return {"tests",       "test_*.py",  "*_test.py",  "tests.py",      "conftest.py", "benchmarks",
            "bench",       "asv_bench",  "bench_*.py", "__main__.py",   "*-*.py",      "/test",
            "/testing",    "/benchmark", "/scripts",   "/script",       "/tools",      "/bin",
            "/ci",         "/examples",  "/doc",       "/docs",         "/.*",         "/setup.py",
            "/noxfile.py", "/tasks.py",  "/manage.py", "/versioneer.py"};
}

}  // namespace docent::checks
