#include "checks/system/git/mirror.hpp"

#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/model/digest.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/git/command.hpp"
#include "checks/system/process/authorities.hpp"

namespace docent::checks::git {

namespace fs = std::filesystem;

namespace {

/// The first fetch of a large repository takes this long on a slow line. A stalled one ends much sooner.
constexpr std::chrono::hours kFetchTime{1};
constexpr int kStalledSeconds = 60;
/// Written once `git init` is through, and held while fetching.
constexpr std::string_view kTurnFile = "docent-fetch";

/// Creating, leasing and removing a mirror exclude each other through a lock on the folder above it.
Result<disk::Descriptor> lease(const fs::path& mirror) {
    disk::make_private_folder(mirror.parent_path());
    const disk::Descriptor neighbours = disk::lock(mirror.parent_path(), disk::Lock::Exclusive);
    if (!fs::exists(mirror / kTurnFile)) {
        disk::make_private_folder(mirror);
        for (const char* name : {"config.lock", "HEAD.lock"}) fs::remove(mirror / name);
        const auto made = output_of(git_command(mirror, {"init", "--quiet", "--bare", "--template="}));
        if (!made) return std::unexpected(made.error());
        disk::write_file(mirror / kTurnFile, "");
    }
    disk::touch(mirror);
    return disk::lock(mirror, disk::Lock::Shared);
}

/// It is our turn, so any lock or partial pack is from a git that was killed.
void clear_leftovers(const fs::path& folder) {
    for (const fs::path& path : disk::children(folder)) {
        const std::string name = path.filename();
        const bool loose_objects = folder.filename() == "objects" && name.size() == 2;
        if (name.ends_with(".lock") || name.starts_with("tmp_") || name == "packed-refs.new") {
            fs::remove_all(path);
        } else if (!loose_objects && fs::is_directory(path)) {
            clear_leftovers(path);
        }
    }
}

process::Command fetch_command(const fs::path& mirror, const PullSource& source,
                               const std::vector<std::string>& refspecs) {
    process::Command command =
        git_command(mirror, {"fetch", "--quiet", "--no-tags", "--no-write-fetch-head",
                             "--no-recurse-submodules", "--no-auto-maintenance", "--", source.url});
    command.argv.insert(command.argv.end(), refspecs.begin(), refspecs.end());
    command.timeout = kFetchTime;
    command.environment["GIT_DIR"] = mirror;
    command.environment["GIT_ALLOW_PROTOCOL"] = "https:http:file";
    command.environment.merge(
        process::inherited({"https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY", "GIT_SSL_CAINFO"}));
    configure(command, "http.sslCAInfo", process::system_ca_file());
    // After a redirect, git would send the token wherever it led.
    configure(command, "http.followRedirects", "false");
    configure(command, "http.lowSpeedLimit", "1");
    configure(command, "http.lowSpeedTime", std::to_string(kStalledSeconds));
    // As one pack, a fetch arrives whole or not at all.
    configure(command, "fetch.unpackLimit", "1");
    if (!source.token.empty()) {
        configure(command, "http.extraHeader",
                  "Authorization: Basic " + absl::Base64Escape("x-access-token:" + source.token));
    }
    return command;
}

std::unexpected<Failure> fetch_failure(const std::string& complaint, const PullSource& source) {
    static const RE2 kUnauthorised("could not read Username|Authentication failed|error: 401");
    static const RE2 kGone(
        "(?i)repository .*not found|error: (404|410|451)|does not appear to be a git repository|"
        "couldn't find remote ref refs/heads/|invalid refspec|transport '.*' not allowed");
    const std::map<std::string, std::string> args{{"number", std::to_string(source.number)},
                                                  {"detail", complaint}};
    if (RE2::PartialMatch(complaint, kUnauthorised)) {
        return fail(Failure::Kind::Passing, "git.fetch-unauthorised", args);
    }
    if (RE2::PartialMatch(complaint, kGone)) return fail(Failure::Kind::User, "git.fetch-gone", args);
    return fail(Failure::Kind::Passing, "git.fetch-failed", args);
}

Result<FetchedPull> fetch_into(const fs::path& mirror, const PullSource& source,
                               const std::stop_token& stop) {
    auto leased = lease(mirror);
    if (!leased) return std::unexpected(leased.error());
    const auto turn = disk::lock_unless_stopped(mirror / kTurnFile, disk::Lock::Exclusive, stop);
    if (!turn) return fail(Failure::Kind::Cancelled, "system.cancelled");
    clear_leftovers(mirror);

    // Under its own name, a branch `a/b` could not be stored while one that was called `a` is.
    const std::string base = "refs/bases/" + digest({source.base_branch});
    const bool queued = !source.head_branch.empty();
    const std::string head = fmt::format("refs/pull/{}/{}", source.number, queued ? "queued" : "head");
    const std::vector refspecs{
        fmt::format("+refs/heads/{}:{}", source.base_branch, base),
        fmt::format("+{}:{}", queued ? "refs/heads/" + source.head_branch : head, head)};
    const auto ran = process::run(fetch_command(mirror, source, refspecs), stop);
    if (!ran) return std::unexpected(ran.error());
    if (!ran->succeeded()) return fetch_failure(ran->complaint(), source);

    return output_of(git_command(mirror, {"rev-parse", base, head}), stop)
        .transform([&](const std::string& ids) {
            const std::pair<std::string, std::string> tips = absl::StrSplit(ids, '\n');
            return FetchedPull{.base = tips.first,
                               .head = tips.second,
                               .lease = std::make_shared<disk::Descriptor>(std::move(*leased))};
        });
}

Result<void> repack(const fs::path& mirror, const std::stop_token& stop) {
    const auto leased = lease(mirror);
    if (!leased) return std::unexpected(leased.error());
    const auto turn = disk::try_lock(mirror / kTurnFile, disk::Lock::Exclusive);
    if (!turn) return {};
    clear_leftovers(mirror);
    process::Command command =
        git_command(mirror, {"maintenance", "run", "--auto", "--quiet", "--no-detach"});
    command.timeout = kFetchTime;
    command.environment["GIT_DIR"] = mirror;
    configure(command, "gc.autoDetach", "false");
    return output_of(command, stop).transform([](const std::string&) {});
}

bool is_damaged(const Failure& failure) {
    static const RE2 kDamage(
        "bad object refs/|is corrupt|object file .* is empty|not a git repository:|bad config|reference "
        "broken|"
        "packfile .* (cannot be accessed|does not match|is far too short|is not a GIT packfile)");
    const auto detail = failure.message.args.find("detail");
    return detail != failure.message.args.end() && RE2::PartialMatch(detail->second, kDamage);
}

}  // namespace

Result<FetchedPull> fetch_pull(const fs::path& mirror, const PullSource& source,
                               const std::stop_token& stop) {
    const auto attempt = [&] {
        return disk::guarded([&] { return fetch_into(fs::absolute(mirror), source, stop); });
    };
    auto fetched = attempt();
    // A mirror is only a copy, so one that a power cut damaged is made anew.
    return !fetched && is_damaged(fetched.error()) && remove_mirror(mirror) ? attempt() : fetched;
}

Result<void> tidy_mirror(const fs::path& mirror, const std::stop_token& stop) {
    return disk::guarded(
        [&] { return fs::exists(mirror) ? repack(fs::absolute(mirror), stop) : Result<void>(); });
}

bool remove_mirror(const fs::path& mirror) {
    const auto removed = disk::guarded([&]() -> Result<bool> {
        if (!fs::exists(mirror)) return true;
        std::optional<disk::OwnedFolder> doomed;  // Emptied last, when the locks are given up.
        const disk::Descriptor neighbours =
            disk::lock(fs::absolute(mirror).parent_path(), disk::Lock::Exclusive);
        if (!fs::is_directory(mirror) || !disk::try_lock(mirror, disk::Lock::Exclusive)) return false;
        doomed.emplace(disk::make_unique_folder(mirror.native() + ".removed-"));
        fs::rename(mirror, doomed->path());
        return true;
    });
    return removed.value_or(false);
}

}  // namespace docent::checks::git
