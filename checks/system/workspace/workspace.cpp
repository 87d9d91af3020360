#include "checks/system/workspace/workspace.hpp"

#include <algorithm>

#include <absl/strings/str_split.h>

#include "checks/system/disk/files.hpp"
#include "checks/system/git/loose_files.hpp"
#include "checks/system/git/repository.hpp"
#include "checks/system/workspace/cache_layout.hpp"
#include "checks/system/workspace/checkout.hpp"
#include "checks/system/workspace/working_tree.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

/// Both are empty where there is no commit yet, and the head also for the working tree.
struct Commits {
    std::string base;
    std::string head;
};

Result<std::string> named_commit(const git::Repository& repository, const std::string& revision) {
    // A fresh clone, as in CI, knows most branches only as the remote's.
    const auto found = repository.find_commit({revision, "refs/remotes/origin/" + revision});
    if (!found) return std::unexpected(found.error());
    if (!*found) return fail(Failure::Kind::User, "git.unknown-revision", {{"revision", revision}});
    return **found;
}

Result<Commits> find_commits(const git::Repository& repository, const Request& request) {
    const auto or_none = [](const std::optional<std::string>& commit) { return commit.value_or(""); };
    if (!request.head && repository.bare()) {
        return fail(Failure::Kind::User, "workspace.no-working-tree", {{"path", repository.top()}});
    }
    const auto tip = request.head ? named_commit(repository, *request.head)
                                  : repository.find_commit({"HEAD"}).transform(or_none);
    if (!tip) return std::unexpected(tip.error());
    const auto with_base = [&](const std::string& base) { return Commits{base, request.head ? *tip : ""}; };
    if (request.mode == Mode::Audit) return with_base(*tip);

    const auto target = request.base.empty() ? repository.default_branch().transform(or_none)
                                             : named_commit(repository, request.base);
    if (!target || target->empty() || tip->empty()) return target.transform(with_base);
    return repository.merge_base(*target, *tip).transform(with_base);
}

Result<TreeDelta> compare_commit(const git::Repository& repository, const std::string& base_tree,
                                 const std::string& commit) {
    return repository.tree_of(commit).and_then([&](const std::string& tree) {
        return repository.compare(base_tree, tree, git::Renames::Find)
            .transform([&](const auto& differences) {
                return TreeDelta{.edit = TreeEdit::from(differences), .differences = differences, .id = tree};
            });
    });
}

std::vector<PathChange> changes_in(const std::vector<git::Difference>& differences) {
    std::vector<PathChange> changes;
    for (const auto& [before, after] : differences) {
        // What was a link has no lines to compare with, so a file in its place is a new one.
        const bool comparable = before && (!after || before->regular() || !after->regular());
        changes.push_back({.base_path = comparable ? before->path : "",
                           .path = after ? after->path : "",
                           .regular = (after ? after : before)->regular()});
    }
    return changes;
}

std::vector<PathChange> all_as_added(const std::vector<git::Entry>& entries, const TreeDelta& delta) {
    std::map<std::string, bool> regular;
    for (const git::Entry& entry : entries) {
        if (!delta.edit.removed.contains(entry.path)) regular[entry.path] = entry.regular();
    }
    for (const auto& [before, after] : delta.differences) {
        if (after) regular[after->path] = after->regular();
    }
    std::vector<PathChange> changes;
    changes.reserve(regular.size());
    for (const auto& [path, is_regular] : regular) changes.push_back({.path = path, .regular = is_regular});
    return changes;
}

void keep_requested(std::vector<PathChange>& changes, const std::vector<std::string>& paths) {
    if (paths.empty()) return;
    std::vector<fs::path> wanted;
    wanted.reserve(paths.size());
    for (const std::string& path : paths)
        wanted.push_back((fs::path("/") / path / "").lexically_normal().parent_path());
    std::erase_if(changes, [&](const PathChange& change) {
        const fs::path path = fs::path("/") / (change.path.empty() ? change.base_path : change.path);
        return std::ranges::none_of(wanted, [&](const fs::path& one) { return disk::is_within(path, one); });
    });
}

/// Without one side of a changed module, all of it would pass for new or for deleted.
Result<void> require_changed_modules(const std::vector<PathChange>& changes, const TreeVersion& version,
                                     std::string PathChange::* side) {
    for (const git::Entry& entry : version.absent) {
        const bool python = entry.path.ends_with(".py") || entry.path.ends_with(".pyi");
        if (python && std::ranges::contains(changes, entry.path, side)) {
            return fail(Failure::Kind::User, "workspace.absent", {{"path", entry.path}});
        }
    }
    return {};
}

Result<Workspace> lay_out(const git::Repository& repository, const Request& request, const Host& host,
                          const Commits& commits) {
    const auto tree = commits.base.empty() ? repository.empty_tree() : repository.tree_of(commits.base);
    if (!tree) return std::unexpected(tree.error());
    const Cache cache(host);
    cache_layout::remove_abandoned_scratch(cache.root());
    const auto base = check_out(repository, cache, *tree);
    if (!base) return std::unexpected(base.error());
    const auto delta = request.head ? compare_commit(repository, *tree, commits.head)
                                    : read_working_tree(repository, *tree, base->snapshot());
    if (!delta) return std::unexpected(delta.error());
    const auto head = edited(repository, *base, delta->edit, delta->id);
    if (!head) return std::unexpected(head.error());

    Workspace workspace{commits.base, commits.head, base->snapshot(), head->snapshot(),
                        changes_in(delta->differences)};
    if (request.mode == Mode::Audit) {
        const auto entries = repository.entries(*tree);
        if (!entries) return std::unexpected(entries.error());
        workspace.changes = all_as_added(*entries, *delta);
    }
    keep_requested(workspace.changes, request.paths);
    return require_changed_modules(workspace.changes, *base, &PathChange::base_path)
        .and_then([&] { return require_changed_modules(workspace.changes, *head, &PathChange::path); })
        .transform([&] { return std::move(workspace); });
}

int count_lines(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n')) + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

}  // namespace

Result<Workspace> open_workspace(const Request& request, const Host& host, const std::stop_token& stop) {
    return disk::guarded([&] {
        return git::Repository::open(host.repository, stop).and_then([&](const git::Repository& repository) {
            return find_commits(repository, request).and_then([&](const Commits& commits) {
                return lay_out(repository, request, host, commits);
            });
        });
    });
}

Result<std::vector<Hunk>> diff_lines(std::string_view base, std::string_view head) {
    if (base == head) return {};
    if (base.empty()) return std::vector<Hunk>{{.head_first = 1, .head_count = count_lines(head)}};
    return git::unified_diff(base, head).transform(read_hunks);
}

}  // namespace docent::checks
