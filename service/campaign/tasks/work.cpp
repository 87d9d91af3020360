#include "service/campaign/tasks/work.hpp"

#include <algorithm>
#include <set>

#include "service/campaign/tasks/remarks.hpp"

namespace docent::campaign {
namespace {

using storage::WatchedFile;

/// A path that is a file's own means that file and its stub, though others may end in the same way.
std::set<const WatchedFile*> files_of(const Row& row, const WatchedFiles& files) {
    std::set<const WatchedFile*> named;
    const auto add_exactly = [&](const std::string& path) {
        const auto found = std::ranges::lower_bound(files, path, {}, &WatchedFile::path);
        return found != files.end() && found->path == path && named.insert(&*found).second;
    };
    // A path with a space in it is read only as a title.
    if (add_exactly(row.title)) {
        add_exactly(row.title + "i");
        return named;
    }
    for (const std::string& path : row.paths) {
        add_exactly(path + "i");
        if (add_exactly(path)) continue;
        for (const WatchedFile& file : files) {
            if (file.in_library && covers(path, file.path)) named.insert(&file);
        }
    }
    return named;
}

bool has_work(const WatchedFile& file, config::Goal goal) {
    const bool fails = file.failing.value_or(0) > 0;
    switch (goal) {
        case config::Goal::Annotations:
            return file.unannotated > 0;
        case config::Goal::Examples:
            return file.unconverted > 0 || fails;
        case config::Goal::NewExamples:
            return file.without_example > 0;
        default:
            return file.unannotated > 0 || fails;
    }
}

}  // namespace

std::optional<WatchedFile> work_in(const Row& row, const WatchedFiles& files) {
    std::optional<WatchedFile> sum;
    for (const WatchedFile* file : files_of(row, files)) {
        if (!sum) sum = WatchedFile{.failing = 0};
        sum->unannotated += file->unannotated;
        sum->unconverted += file->unconverted;
        sum->without_example += file->without_example;
        sum->failing =
            sum->failing && file->failing ? std::optional(*sum->failing + *file->failing) : std::nullopt;
    }
    return sum;
}

WatchedFiles new_work(WatchedFiles files, const std::vector<Row>& rows, config::Goal goal,
                      const std::vector<std::string>& within) {
    std::set<std::string> listed;
    for (const Row& row : rows) {
        if (row.status == TaskStatus::Done && !row.struck) continue;
        for (const WatchedFile* file : files_of(row, files)) listed.insert(file->path);
    }
    std::erase_if(files, [&](const WatchedFile& file) {
        const auto holds = [&](const std::string& path) { return covers(path, file.path); };
        return !file.in_library || !has_work(file, goal) || listed.contains(file.path) ||
               (!within.empty() && std::ranges::none_of(within, holds));
    });
    return files;
}

}  // namespace docent::campaign
