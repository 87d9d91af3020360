#include "tests/support/git/git_repository.hpp"

#include <stdexcept>

#include <absl/strings/strip.h>

#include "checks/system/git/command.hpp"

namespace docent::testing {

namespace fs = std::filesystem;

std::string run_git(const fs::path& folder, const std::vector<std::string>& arguments,
                    const std::string& input) {
    auto command = checks::git::git_command(folder, arguments);
    command.input = input;
    command.environment["PATH"] += ":/usr/bin:/bin";
    command.environment.erase("GIT_NO_LAZY_FETCH");
    checks::git::configure(command, "user.name", "Test");
    checks::git::configure(command, "user.email", "test@example.invalid");
    checks::git::configure(command, "maintenance.auto", "false");
    const auto output = checks::git::output_of(command);
    if (!output) throw std::runtime_error("git: " + output.error().message.args.at("detail"));
    return std::string(absl::StripSuffix(*output, "\n"));
}

GitRepository::GitRepository() {
    git({"init", "--quiet", "--template=", "--initial-branch=main"});
}

void GitRepository::write(const FileEdits& files) const {
    for (const auto& [name, bytes] : files) {
        if (!bytes) fs::remove_all(path() / name);
    }
    for (const auto& [name, bytes] : files) {
        if (bytes) write_file(path() / name, *bytes);
    }
}

std::string GitRepository::commit(const FileEdits& files) const {
    write(files);
    git({"add", "--all"});
    git({"commit", "--quiet", "--allow-empty", "--message=Change"});
    return git({"rev-parse", "HEAD"});
}

std::string GitRepository::git(const std::vector<std::string>& arguments, const std::string& input) const {
    return run_git(path(), arguments, input);
}

}  // namespace docent::testing
