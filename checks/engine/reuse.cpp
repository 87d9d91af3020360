#include "checks/engine/reuse.hpp"

#include <algorithm>
#include <future>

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

using Differences = Result<std::vector<git::Difference>>;
using Sources = Result<std::vector<std::string>>;

Sources checked_sources(const git::Repository& repository, const Report& report) {
    std::vector<std::string> blobs;
    blobs.reserve(report.files.size());
    for (const FileProgress& file : report.files) blobs.push_back(report.head + ":" + file.path);
    std::vector<std::string> sources;
    return repository
        .read_blobs(blobs, [&](std::size_t, std::string_view text) { sources.emplace_back(text); })
        .transform([&] { return std::move(sources); });
}

/// Whether every file that differs is inert, went unread, and is named in no checked source. An example may
/// have native code or another program read a file, or only ask whether it exists.
bool went_unseen(const Differences& differences, const Paths& footprint, const Sources& sources) {
    return differences && sources &&
           std::ranges::all_of(*differences, [&](const git::Difference& difference) {
               const auto& [old, now] = difference;
               const std::string& path = (now ? now : old)->path;
               const std::string name = fs::path(path).filename();
               return (!old || old->regular()) && (!now || now->regular()) && is_inert(path) &&
                      !could_notice(footprint, path, !old || !now) &&
                      std::ranges::none_of(*sources, [&](const auto& text) { return text.contains(name); });
           });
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

    // Starting git is most of the time here, so what does not depend on another answer is asked beside it.
    auto reading = std::async(std::launch::async, [&] { return checked_sources(*repository, *report); });
    auto finding_tip = std::async(std::launch::async, [&] {
        return request.base.empty() ? repository->default_branch() : repository->find_commit({request.base});
    });
    const auto head = repository->find_commit({*request.head}).value_or(std::nullopt);
    const auto tip = finding_tip.get().value_or(std::nullopt);
    if (!tip || !head) return std::nullopt;
    auto comparing_heads = std::async(
        std::launch::async, [&] { return repository->compare(report->head, *head, git::Renames::Ignore); });
    const auto base = repository->merge_base(*tip, *head);
    if (!base) return std::nullopt;
    const Differences at_base = repository->compare(report->base, *base, git::Renames::Ignore);
    const Sources sources = reading.get();
    if (!went_unseen(comparing_heads.get(), footprint, sources) || !went_unseen(at_base, footprint, sources))
        return std::nullopt;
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
