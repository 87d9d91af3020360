#include "checks/engine/reuse.hpp"

#include <algorithm>
#include <set>

#include <re2/re2.h>

#include "checks/git/repository.hpp"
#include "checks/model/digest.hpp"
#include "checks/model/serialise.hpp"
#include "checks/python/interpreter.hpp"
#include "checks/workspace/cache.hpp"

namespace docent::checks {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kKind = "report";

std::optional<std::string> key_of(Request request) {
    if (request.report_key.empty() || !request.head || request.mode != Mode::Review) return std::nullopt;
    const auto pythons = find_pythons(request);
    std::error_code error;
    // Another build of docent may have other rules.
    const auto built = fs::last_write_time("/proc/self/exe", error).time_since_epoch().count();
    if (!pythons || error) return std::nullopt;
    request.base.clear();
    request.head.reset();
    return digest({serialise(request), pythons->tools_fingerprint, pythons->project.fingerprint,
                   std::to_string(built)});
}

/// Prose, pictures, CI settings, and sources that docent never compiles. Data files are not among them.
bool is_inert(std::string_view path) {
    static const RE2 kInert(
        R"((?i).*\.(md|rst|adoc|png|jpe?g|gif|svg|c|cc|cpp|cu|h|hpp)|\.github/.*\.ya?ml)"
        R"(|(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGES|CHANGELOG|docs?/.*)\.txt|LICEN[CS]E)");
    return RE2::FullMatch(path, kInert);
}

/// Adds the names of the files that differ, and says whether all of them are inert and still there.
bool differs_inertly(const git::Repository& repository, const std::string& before, const std::string& after,
                     std::set<std::string>& names) {
    if (before == after) return true;
    const auto differences = repository.compare(before, after, git::Renames::Ignore);
    return differences && std::ranges::all_of(*differences, [&](const git::Difference& difference) {
               if (!difference.after || !difference.after->regular()) return false;
               names.insert(fs::path(difference.after->path).filename());
               return is_inert(difference.after->path);
           });
}

/// An example may read a picture or a README, but then its file names it.
bool mentions_any(const git::Repository& repository, const Report& report,
                  const std::set<std::string>& names) {
    if (names.empty()) return false;
    std::vector<std::string> blobs;
    blobs.reserve(report.files.size());
    for (const FileProgress& file : report.files) blobs.push_back(report.head + ":" + file.path);
    bool mentioned = false;
    const auto read = repository.read_blobs(blobs, [&](std::size_t, std::string_view source) {
        mentioned |=
            std::ranges::any_of(names, [&](const std::string& name) { return source.contains(name); });
    });
    return !read || mentioned;
}

}  // namespace

std::optional<Report> reusable_report(const Request& request, const std::stop_token& stop) {
    const auto text =
        key_of(request).and_then([&](const std::string& key) { return Cache(request).get(kKind, key); });
    if (!text) return std::nullopt;
    auto report = read_report(*text);
    const auto repository = git::Repository::open(request.repository, stop);
    if (!report || !repository) return std::nullopt;

    const auto tip =
        (request.base.empty() ? repository->default_branch() : repository->find_commit({request.base}))
            .value_or(std::nullopt);
    const auto head = repository->find_commit({*request.head}).value_or(std::nullopt);
    if (!tip || !head) return std::nullopt;
    const auto base = repository->merge_base(*tip, *head);
    std::set<std::string> names;
    if (!base || !differs_inertly(*repository, report->head, *head, names) ||
        !differs_inertly(*repository, report->base, *base, names) ||
        mentions_any(*repository, *report, names)) {
        return std::nullopt;
    }
    report->base = *base;
    report->head = *head;
    return *std::move(report);
}

void keep_report(const Request& request, const Report& report) {
    if (const auto key = key_of(request)) Cache(request).put(kKind, *key, serialise(report));
}

}  // namespace docent::checks
