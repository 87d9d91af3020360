#include "tests/checks/harness/sample_review.hpp"

#include <set>

#include "checks/engine/engine.hpp"
#include "checks/python/interpreter/parser.hpp"
#include "service/config/repository.hpp"
#include "service/messages/messages.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"

namespace docent::testing {

namespace {

checks::Settings settings_of(const Sample& sample) {
    const std::vector<std::string> names = checks::rule_names();
    checks::Settings settings = must(config::read_repository_config(sample.config, names)).checks;
    if (sample.rules.empty()) return settings;
    for (const std::string& name : names) {
        (std::ranges::contains(sample.rules, name) ? settings.enable : settings.disable).push_back(name);
    }
    return settings;
}

}  // namespace

checks::Host host_for(const std::filesystem::path& repository) {
    return {.repository = repository, .cache_dir = binary_dir() / "test-cache", .repository_key = repository};
}

checks::Report review(const Sample& sample) {
    const GitRepository repository;
    checks::Request request;
    request.mode = sample.mode;
    request.settings = settings_of(sample);
    request.settings.goal = sample.goal;
    request.base = repository.commit({std::from_range, sample.base});
    for (const auto& [path, text] : sample.base) std::filesystem::remove(repository.path() / path);
    request.head = repository.commit({std::from_range, sample.head});
    return must(checks::run(request, host_for(repository.path())));
}

Texts with_fixes(Texts files, const checks::Report& report) {
    std::map<std::string, std::set<checks::Edit>> edits;
    for (const checks::Finding& finding : report.findings) {
        if (finding.fix) edits[finding.path].insert_range(finding.fix->edits);
    }
    for (const auto& [path, its_edits] : edits) {
        files[path] =
            must(must(checks::Text::decode(files.at(path))).encode_with({std::from_range, its_edits}));
    }
    return files;
}

std::string describe(const checks::Report& report) {
    std::string text;
    for (const checks::Finding& finding : report.findings) {
        text += fmt::format("{}:{}-{} {}{}: {}\n", finding.path, finding.lines.first, finding.lines.last,
                            finding.rule, finding.fix ? " (fix)" : "", messages::plain(finding.message));
    }
    for (const auto& [path, reason] : report.not_checked)
        text += fmt::format("not checked {}: {}\n", path, messages::plain(reason));
    return text;
}

checks::ModulePtr parsed(std::string_view bytes) {
    static const checks::Pythons kPythons = must(checks::find_pythons(host_for({})));
    return must(checks::Parser(kPythons, {}).parse({must(checks::Text::decode(bytes))})).front();
}

}  // namespace docent::testing
