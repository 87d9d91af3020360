#include "checks/engine/reuse.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/git/repository.hpp"
#include "checks/model/digest.hpp"
#include "checks/model/serialise.hpp"
#include "checks/workspace/cache.hpp"

namespace docent::checks {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kKind = "report";
/// An entry is the report, and then each path of its footprint. Neither JSON nor a path holds this.
constexpr char kSeparator = '\0';

std::optional<std::string> key_of(Request request, const Pythons& pythons) {
    if (request.report_key.empty() || !request.head || request.mode != Mode::Review) return std::nullopt;
    std::error_code error;
    // Another build of docent may have other rules.
    const auto built = fs::last_write_time("/proc/self/exe", error).time_since_epoch().count();
    if (error) return std::nullopt;
    request.base.clear();
    request.head.reset();
    return digest(
        {serialise(request), pythons.tools_fingerprint, pythons.project.fingerprint, std::to_string(built)});
}

/// Prose, pictures, other languages' sources and the repository's own tooling. Data is not among them: code
/// that asks whether a file exists, or has native code read it, leaves no footprint.
bool is_inert(std::string_view path) {
    static const RE2 kInert(
        R"((?i).*\.(mdx?|markdown|rst|adoc|tex|bib|cff|ipynb|png|jpe?g|gif|svg|webp|ico|pdf|s?css|[mc]?js|[jt]sx?)"
        R"(|vue|c|cc|cpp|cxx|cu|cuh|h|hpp|rs|go|java|cmake|sh|bat|ps1|lock))"
        R"(|(\.github|\.circleci|docs?)/.*\.(txt|html?|json|ya?ml|po)|\.[^/]*\.ya?ml|requirements[^/]*\.txt)"
        R"(|(.*/)?((README|LICEN[CS]E|NOTICE|AUTHORS|CHANGES|CHANGELOG|CMakeLists)(\.txt)?|CODEOWNERS|Makefile)"
        R"(|Dockerfile|MANIFEST\.in|Cargo\.toml|\.(gitignore|dockerignore|editorconfig|clang-format|mailmap)))");
    return RE2::FullMatch(path, kInert);
}

/// Adds the names of the files that differ, and says whether all of them are inert and went unread.
bool differs_unseen(const git::Repository& repository, const std::string& before, const std::string& after,
                    const Paths& footprint, std::set<std::string>& names) {
    const auto differences = repository.compare(before, after, git::Renames::Ignore);
    return differences && std::ranges::all_of(*differences, [&](const git::Difference& difference) {
               const auto& [old, now] = difference;
               const std::string& path = (now ? now : old)->path;
               names.insert(fs::path(path).filename());
               return (!old || old->regular()) && (!now || now->regular()) && is_inert(path) &&
                      !could_notice(footprint, path, !old || !now);
           });
}

/// An example may have native code or another program read a file, or only ask whether it exists.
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

std::optional<Report> reusable_report(const Request& request, const Pythons& pythons,
                                      const std::stop_token& stop) {
    const auto text = key_of(request, pythons).and_then([&](const std::string& key) {
        return Cache(request).get(kKind, key);
    });
    if (!text) return std::nullopt;
    const std::vector<std::string> parts = absl::StrSplit(*text, kSeparator);
    auto report = read_report(parts.front());
    const Paths footprint(parts.begin() + 1, parts.end());
    const auto repository = git::Repository::open(request.repository, stop);
    if (!report || !repository) return std::nullopt;

    const auto tip =
        (request.base.empty() ? repository->default_branch() : repository->find_commit({request.base}))
            .value_or(std::nullopt);
    const auto head = repository->find_commit({*request.head}).value_or(std::nullopt);
    if (!tip || !head) return std::nullopt;
    const auto base = repository->merge_base(*tip, *head);
    std::set<std::string> names;
    if (!base || !differs_unseen(*repository, report->head, *head, footprint, names) ||
        !differs_unseen(*repository, report->base, *base, footprint, names) ||
        mentions_any(*repository, *report, names)) {
        return std::nullopt;
    }
    report->base = *base;
    report->head = *head;
    return *std::move(report);
}

void keep_report(const Request& request, const Pythons& pythons, const Report& report,
                 const Workspace& workspace) {
    const auto key = key_of(request, pythons);
    if (!key) return;
    Paths footprint = workspace.head.footprint();
    footprint.merge(workspace.base.footprint());
    std::string text = serialise(report);
    for (const std::string& path : footprint) text += kSeparator + path;
    Cache(request).put(kKind, *key, text);
}

}  // namespace docent::checks
