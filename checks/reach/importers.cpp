#include "checks/reach/importers.hpp"

#include <algorithm>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "checks/project/import_words.hpp"
#include "checks/project/pages.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/system/git/repository.hpp"

namespace docent::checks::reach {
namespace {

constexpr std::string_view kIndexKind = "reach";
constexpr std::string_view kIndexKey = "imports-1";
/// A page's examples may get their names from a conftest.py or a conf.py.
constexpr std::string_view kAnyWord = "*";

/// "PATH\tWORD WORD\n", or nothing for a file that imports nothing.
std::string index_line(const std::string& path, const Snapshot& files) {
    std::string words;
    if (path.ends_with(".py"))
        words = absl::StrJoin(imported_words(path, files.read(path).value_or("")), " ");
    if (may_show_code(files, path)) words = kAnyWord;
    return words.empty() || path.find_first_of("\t\n") != std::string::npos ? "" : path + '\t' + words + '\n';
}

/// Its first line names the tree that it describes.
std::string index_of(const Snapshot& base, const Runtime& runtime) {
    std::string old = runtime.cache.get(kIndexKind, kIndexKey).value_or("");
    const std::string tree = old.substr(0, old.find('\n'));
    if (tree == base.id()) return old;
    std::optional<Paths> stale = paths_between(tree, base.id(), runtime);
    if (!stale) {
        old.clear();
        stale = paths_between("", base.id(), runtime);
    }
    if (!stale) return "";
    std::string index = base.id() + '\n';
    for (const std::string_view line : absl::StrSplit(old, '\n')) {
        if (line.contains('\t') && !stale->contains(std::string(line.substr(0, line.find('\t')))))
            index.append(line).push_back('\n');
    }
    for (const std::string& path : *stale) index += index_line(path, base);
    runtime.cache.put(kIndexKind, kIndexKey, index);
    return index;
}

}  // namespace

std::optional<Paths> paths_between(const std::string& before, const std::string& after,
                                   const Runtime& runtime) {
    if (before == after) return Paths{};
    const auto differences =
        git::Repository::open(runtime.host.repository, runtime.stop)
            .and_then([&](const git::Repository& git) {
                return git.compare(before.empty() ? git.empty_tree() : before, after, git::Renames::Ignore);
            });
    if (!differences) return std::nullopt;
    Paths paths;
    for (const auto& [old, now] : *differences) paths.insert((now ? now : old)->path);
    return paths;
}

Paths importers_of(const Paths& modules, const Snapshot& base, const Runtime& runtime) {
    const std::string index = index_of(base, runtime);
    std::vector<std::string_view> lines = absl::StrSplit(index, '\n');
    std::set<std::string, std::less<>> wanted{std::string(kAnyWord)};
    for (const std::string& path : modules) wanted.insert(import_word(path));
    Paths found;
    const auto take = [&](std::string_view line) {
        const std::pair<std::string_view, std::string_view> entry = absl::StrSplit(line, '\t');
        for (const std::string_view word : absl::StrSplit(entry.second, ' ')) {
            if (!wanted.contains(word)) continue;
            found.emplace(entry.first);
            if (is_python(entry.first)) wanted.insert(import_word(entry.first));
            return true;
        }
        return false;
    };
    while (std::erase_if(lines, take) > 0) {
    }
    return found;
}

}  // namespace docent::checks::reach
