// In the shared cache, "plans" leads from a declaration to an entry of "environments", which is keyed by the
// exact packages. So two declarations that come to the same thing share one.
#include "checks/project/environments/builder.hpp"

#include <condition_variable>
#include <thread>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/package_source.hpp"
#include "checks/project/environments/bytecode.hpp"
#include "checks/project/environments/resolution.hpp"
#include "checks/python/interpreter/installation.hpp"

namespace docent::checks::environments {

namespace fs = std::filesystem;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Built, key, minor, versions, missing, left_out, replaced)

namespace {

constexpr std::chrono::seconds kWatchEvery{15};

/// Changes when the operator adds or replaces a wheel.
std::string source_key(const std::string& packages) {
    std::string text = packages;
    if (package_source_of(packages) != PackageSource::Wheels) return text;
    for (const fs::path& wheel : disk::children(packages)) {
        std::error_code gone;
        text += fmt::format("\n{} {}", wheel.filename().native(),
                            fs::last_write_time(wheel, gone).time_since_epoch().count());
    }
    return text;
}

std::optional<Built> find_built(const Builder& builder, const std::string& plan) {
    const auto record = nlohmann::json::parse(builder.cache.get("plans", plan).value_or(""), nullptr, false);
    if (!record.is_object()) return std::nullopt;
    auto built = record.get<Built>();
    const auto entry = builder.cache.find("environments", built.key);
    if (!entry) return std::nullopt;
    built.python = *entry / "prefix/bin/python";
    // The Python that it rests on may have been pruned or upgraded.
    return inspect_python(built.python, builder.cache) ? std::optional(built) : std::nullopt;
}

bool passed_a_limit(const Result<Built>& built) {
    return !built &&
           (built.error().message.key == "env.too-slow" || built.error().message.key == "env.too-large");
}

/// One attempt, within the limits.
class Attempt {
public:
    Attempt(const Builder& builder, const fs::path& scratch, const fs::path& downloads)
        : builder_(builder),
          forward_(builder.stop, [this] { stopper_.request_stop(); }),
          workshop_{.packages = builder.packages,
                    .pythons = builder.pythons,
                    .cache = builder.cache,
                    .scratch = scratch,
                    .downloads = downloads,
                    .deadline = std::chrono::steady_clock::now() + builder.limits.time,
                    .stop = stopper_.get_token()},
          installer_(builder.packages == "conda-forge" ? make_micromamba(workshop_) : make_uv(workshop_)) {}

    Result<Built> run(const Declaration& declaration) {
        builder_.progress({"progress.environment.resolving"});
        return resolve(declaration, *installer_, workshop_).and_then([&](const Resolution& resolution) {
            const Solution& solution = resolution.solution;
            // An entry never changes, so one that has lost its Python makes way for a new one.
            std::string key =
                digest({source_key(builder_.packages), std::to_string(solution.minor), solution.list});
            while (is_broken(key)) key = digest({key});
            return builder_.cache
                .folder("environments", key,
                        [&](const fs::path& folder) { return fill(folder, key, solution); })
                .transform([&](const fs::path& entry) {
                    return Built{key,
                                 solution.minor,
                                 solution.versions,
                                 resolution.missing,
                                 resolution.left_out,
                                 resolution.replaced,
                                 entry / "prefix/bin/python"};
                });
        });
    }

private:
    [[nodiscard]] bool is_broken(const std::string& key) const {
        const fs::path entry = builder_.cache.place("environments", key);
        return fs::exists(entry) && !inspect_python(entry / "prefix/bin/python", builder_.cache);
    }

    Result<void> fill(const fs::path& folder, const std::string& key, const Solution& solution) {
        const std::uint64_t downloaded = disk::space_used(workshop_.downloads);
        const auto measure = [&] {
            const std::uint64_t bytes =
                std::max(disk::space_used(folder),
                         std::max(disk::space_used(workshop_.downloads), downloaded) - downloaded);
            if (bytes > builder_.limits.bytes) stopper_.request_stop();
            return bytes;
        };
        const auto tell = [&](std::uint64_t bytes) {
            builder_.progress({"progress.environment.installing",
                               {{"count", std::to_string(std::ranges::count(solution.list, '\n'))},
                                {"python", fmt::format("3.{}", solution.minor)},
                                {"megabytes", std::to_string(bytes >> 20U)}}});
        };
        tell(0);
        std::jthread watcher([&](const std::stop_token& done) {
            std::mutex mutex;
            std::unique_lock lock(mutex);
            std::condition_variable_any sleeper;
            while (!sleeper.wait_for(lock, done, kWatchEvery, [&] { return done.stop_requested(); }))
                tell(measure());
        });
        const auto base = installer_->install(solution, folder / "prefix",
                                              builder_.cache.place("environments", key) / "prefix");
        watcher = {};
        if (measure() > builder_.limits.bytes) return fail(Failure::Kind::Ours, "env.too-large");
        if (!base) return std::unexpected(base.error());

        mark_built_python(folder / "prefix", solution.minor, *base);
        builder_.progress({"progress.environment.compiling"});
        return add_bytecode(folder / "prefix/bin/python", workshop_);
    }

    const Builder& builder_;
    std::stop_source stopper_;
    std::stop_callback<std::function<void()>> forward_;
    Workshop workshop_;
    std::unique_ptr<Installer> installer_;
};

Result<Built> attempt(const Builder& builder, const Declaration& declaration) {
    const ScratchDir scratch(builder.cache.root());
    return builder.cache.folder("downloads", "all", [](const fs::path&) { return Result<void>{}; })
        .and_then([&](const fs::path& downloads) {
            return Attempt(builder, scratch.path(), downloads).run(declaration);
        });
}

Result<Built> attempt_within_limits(const Builder& builder, Declaration declaration) {
    auto built = attempt(builder, declaration);
    const auto optional = std::ranges::stable_partition(declaration.requirements, &Requirement::required);
    if (!passed_a_limit(built) || optional.empty()) return built;
    const Texts given_up(std::from_range, optional | std::views::transform(&Requirement::text));
    declaration.requirements.erase(optional.begin(), optional.end());
    built = attempt(builder, declaration);
    if (built) built->left_out = given_up;
    return built;
}

}  // namespace

Result<Built> Builder::build(const Declaration& declaration) const {
    return disk::guarded([&]() -> Result<Built> {
        const std::string plan = digest({source_key(packages), declaration.key()});
        if (auto known = find_built(*this, plan)) return *known;
        const fs::path turn_file = cache.root() / "building";
        const auto turn = disk::try_lock(turn_file, disk::Lock::Exclusive).or_else([&] {
            progress({"progress.environment.waiting"});
            return disk::lock_unless_stopped(turn_file, disk::Lock::Exclusive, stop);
        });
        if (!turn) return fail(Failure::Kind::Cancelled, "engine.cancelled");
        if (auto known = find_built(*this, plan)) return *known;

        const std::string plan_today = digest({plan, today()});
        const auto failed = cache.get("failed-plans", plan_today);
        auto built = failed ? fail(Failure::Kind::Ours, *failed) : attempt_within_limits(*this, declaration);
        if (built) cache.put("plans", plan, nlohmann::json(*built).dump());
        if (passed_a_limit(built)) {
            cache.put("failed-plans", plan_today, built.error().message.key);
            built.error().message.args = {
                {"minutes", std::to_string(std::chrono::ceil<std::chrono::minutes>(limits.time).count())},
                {"gigabytes", std::to_string(limits.bytes >> 30U)}};
        }
        return built;
    });
}

}  // namespace docent::checks::environments
