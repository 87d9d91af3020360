#include "checks/system/git/repository.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "checks/system/git/command.hpp"
#include "checks/system/git/formats.hpp"

namespace docent::checks::git {

namespace fs = std::filesystem;

namespace {

std::vector<std::string> split(std::string_view text, char separator) {
    return absl::StrSplit(text, separator, absl::SkipEmpty());
}

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

std::vector<Difference> safe_differences(const std::string& raw_diff) {
    std::vector<Difference> differences = parse_raw_diff(raw_diff);
    for (auto& [before, after] : differences) {
        if (before && !is_safe_path(before->path)) before.reset();
        if (after && !is_safe_path(after->path)) after.reset();
    }
    std::erase_if(differences, [](const Difference& one) { return !one.before && !one.after; });
    return differences;
}

}  // namespace

Result<Repository> Repository::open(const fs::path& folder, std::stop_token stop) {
    Repository repository;
    repository.stop_ = std::move(stop);
    std::error_code missing;
    repository.top_ = fs::canonical(folder.empty() ? "." : folder, missing);
    const auto not_one = fail(Failure::Kind::User, "git.not-a-repository", {{"path", folder}});
    if (missing || !fs::is_directory(repository.top_, missing)) return not_one;

    const auto facts = repository.output({"rev-parse", "--is-inside-work-tree", "--is-shallow-repository",
                                          "--show-object-format", "--show-cdup"});
    if (!facts) {
        const auto& args = facts.error().message.args;
        const bool outside = args.contains("detail") && args.at("detail").contains("not a git repository");
        return outside ? not_one : std::unexpected(facts.error());
    }
    const std::vector<std::string> lines = split(*facts, '\n');
    repository.bare_ = lines.at(0) != "true";
    repository.shallow_ = lines.at(1) == "true";
    repository.sha256_ = lines.at(2) == "sha256";
    if (lines.size() > 3) repository.top_ = fs::canonical(repository.top_ / lines[3], missing);
    return repository;
}

std::string Repository::empty_tree() const {
    return sha256_ ? "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
                   : "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
}

Result<std::optional<std::string>> Repository::find_commit(const std::vector<std::string>& revisions) const {
    // On standard input, no revision can pass for an option.
    std::string input;
    for (const std::string& revision : revisions) {
        if (!revision.contains('\n')) input += revision + "^{commit}\n";
    }
    return output({"cat-file", "--batch-check=%(objectname)"}, input)
        .transform([](const std::string& answers) -> std::optional<std::string> {
            for (const std::string& answer : split(answers, '\n')) {
                if (std::ranges::all_of(answer, absl::ascii_isxdigit)) return answer;
            }
            return std::nullopt;
        });
}

Result<std::optional<std::string>> Repository::default_branch() const {
    if (bare_) return find_commit({"HEAD", "refs/heads/main", "refs/heads/master"});
    // In a clone of a fork, `upstream` is by custom where pull requests go.
    std::vector<std::string> candidates{"refs/remotes/upstream/HEAD", "refs/remotes/origin/HEAD"};
    for (const char* name : {"main", "master", "develop", "trunk"}) {
        for (const std::string place : {"refs/remotes/upstream/", "refs/remotes/origin/", "refs/heads/"}) {
            candidates.push_back(place + name);
        }
    }
    candidates.emplace_back("HEAD");
    return find_commit(candidates);
}

Result<std::string> Repository::merge_base(const std::string& one, const std::string& other) const {
    if (one == other) return one;
    auto found = output_of(command({"merge-base", one, other}), stop_, 1).transform(first_line);
    if (!found || !found->empty()) return found;
    return fail(Failure::Kind::User, shallow_ ? "git.shallow" : "git.unrelated",
                {{"base", one}, {"head", other}});
}

Result<std::string> Repository::tree_of(const std::string& commit) const {
    return output({"rev-parse", "--verify", "--end-of-options", commit + "^{tree}"}).transform(first_line);
}

Result<std::vector<Entry>> Repository::entries(const std::string& tree) const {
    return output({"ls-tree", "-r", "-z", "--full-tree", tree}).transform(parse_tree);
}

Result<std::vector<Difference>> Repository::compare(const std::string& before, const std::string& after,
                                                    Renames renames) const {
    if (before == after) return {};
    const auto diff = [&](const char* rename_option) {
        return output({"diff-tree", "-r", "-z", "--raw", "--ignore-submodules=none", rename_option, before,
                       after})
            .transform(safe_differences);
    };
    if (renames == Renames::Ignore) return diff("--no-renames");
    // Similarity needs blobs, which a partial clone may lack. Exact renames need only their ids.
    return diff("-M").or_else([&](const Failure&) { return diff("-M100%"); });
}

Result<std::vector<Difference>> Repository::compare_with_checkout(const std::string& tree) const {
    // Git passes a file whose time is close to the index's through its filter, so each is switched off.
    const auto filters =
        output_of(command({"config", "-z", "--name-only", "--get-regexp", "^filter\\."}), stop_, 1);
    if (!filters) return std::unexpected(filters.error());
    auto diff = command({"diff-index", "-z", "--raw", "--no-renames", "--ignore-submodules=all", tree, "--"});
    for (const std::string& key : split(*filters, '\0')) configure(diff, key, "");
    auto differences = output_of(diff, stop_).transform(safe_differences);
    if (!differences) return differences;

    const auto untracked = output({"ls-files", "-z", "--others", "--exclude-standard"});
    if (!untracked) return std::unexpected(untracked.error());
    for (std::string& path : split(*untracked, '\0')) {
        if (is_safe_path(path)) differences->push_back({.after = Entry{.path = std::move(path)}});
    }
    return differences;
}

Result<void> Repository::read_blobs(const std::vector<std::string>& names,
                                    const std::function<void(std::size_t, std::string_view)>& take) const {
    if (names.empty()) return {};
    BlobStream stream(take);
    process::Command cat = command({"cat-file", "--batch", "--buffer"});
    cat.input = absl::StrJoin(names, "\n") + "\n";
    cat.on_output = [&](std::string_view piece) { stream.feed(piece); };
    return output_of(cat, stop_).transform([](const std::string&) {});
}

process::Command Repository::command(const std::vector<std::string>& arguments) const {
    process::Command git = git_command(top_, arguments);
    // The user's own configuration says which files are ignored.
    git.environment.merge(process::inherited({"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"}));
    configure(git, "protocol.allow", "never");
    return git;
}

Result<std::string> Repository::output(const std::vector<std::string>& arguments, std::string input) const {
    process::Command git = command(arguments);
    git.input = std::move(input);
    return output_of(git, stop_);
}

}  // namespace docent::checks::git
