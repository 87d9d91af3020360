// What docent learns of a repository made of these files.
#pragma once

#include "checks/project/commands/documents.hpp"
#include "checks/project/habits.hpp"
#include "checks/project/project.hpp"
#include "checks/system/workspace/workspace.hpp"
#include "tests/checks/harness/sample_review.hpp"
#include "tests/support/git/git_repository.hpp"

namespace docent::testing {

class Surveyed {
public:
    explicit Surveyed(const FileEdits& files, const checks::Settings& settings = {}) {
        repository_.commit(files);
        const checks::Host host = host_for(repository_.path());
        const auto workspace = checks::open_workspace({.mode = checks::Mode::Audit}, host, {}).value();
        const checks::Cache cache(host);
        checks::Documents documents(workspace.head, pythons_, cache, {});
        const auto layout = checks::read_layout(documents, settings, {});
        habits = checks::read_habits(documents, layout);
        project = std::make_unique<checks::Project>(workspace.head, layout, parser_);
    }

private:
    GitRepository repository_;
    checks::Pythons pythons_ = checks::find_pythons(host_for("")).value();
    checks::Parser parser_{pythons_, {}};

public:
    checks::Habits habits;
    std::unique_ptr<checks::Project> project;
};

}  // namespace docent::testing
