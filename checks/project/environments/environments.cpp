// Below the data folder, environments/NAME.json is what makes an environment exist, and
// environments/NAME@RANDOM/ holds one that docent built.
#include "checks/project/environments/environments.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "checks/model/package_source.hpp"
#include "checks/project/environments/installers.hpp"
#include "checks/python/interpreter/installation.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/process/tools.hpp"

namespace docent::checks::environments {

namespace fs = std::filesystem;

NLOHMANN_JSON_SERIALIZE_ENUM(Origin, {{Origin::Conda, name_of(Origin::Conda)},
                                      {Origin::Pip, name_of(Origin::Pip)},
                                      {Origin::Adopted, name_of(Origin::Adopted)}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Environment, name, origin, source, repositories, python, version)

namespace {

std::unexpected<Failure> mistake(std::string key, std::map<std::string, std::string> args) {
    return fail(Failure::Kind::User, std::move(key), std::move(args));
}

Result<void> check_name(std::string_view name) {
    static const RE2 kName(R"([[:alnum:]][\w.-]{0,63})");
    if (!RE2::FullMatch(name, kName)) return mistake("env.bad-name", {{"name", std::string(name)}});
    return {};
}

Result<void> check_repositories(const std::vector<std::string>& patterns) {
    static const RE2 kPattern(R"(\*|[\w.-]+/(\*|[\w.-]+))");
    for (const std::string& pattern : patterns) {
        if (!RE2::FullMatch(pattern, kPattern))
            return mistake("env.bad-repository", {{"repository", pattern}});
    }
    return {};
}

Result<Environment> describe(const Recipe& recipe, const fs::path& prefix) {
    const fs::path python = prefix / (fs::exists(prefix / "bin/python") ? "bin/python" : "bin/python3");
    if (!process::find_program(python)) return mistake("env.no-python", {{"source", recipe.source}});
    const disk::OwnedFolder cache(disk::make_unique_folder(fs::temp_directory_path() / "docent-"));
    return inspect_python(python, Cache({.cache_dir = cache.path()}))
        .transform([&](const Interpreter& found) {
            return Environment{.name = recipe.name,
                               .origin = recipe.origin,
                               .source = recipe.source,
                               .repositories = recipe.repositories,
                               .python = python,
                               .version = fmt::format("{}.{}", found.major, found.minor)};
        });
}

}  // namespace

bool may_use(const std::vector<std::string>& patterns, std::string_view repository) {
    return std::ranges::any_of(patterns, [&](std::string_view pattern) {
        return pattern.ends_with('*')
                   ? absl::StartsWithIgnoreCase(repository, pattern.substr(0, pattern.size() - 1))
                   : absl::EqualsIgnoreCase(repository, pattern);
    });
}

std::string_view name_of(Origin origin) {
    static constexpr std::array<std::string_view, 3> kNames{"conda", "pip", "adopted"};
    return kNames.at(std::to_underlying(origin));
}

Registry::Registry(const fs::path& data_dir) : root_(fs::absolute(data_dir) / "environments") {}

Result<fs::path> Registry::python_for(std::string_view name, std::string_view repository) const {
    const auto found = disk::guarded([&] { return load(name); });
    if (!found) return std::unexpected(found.error());
    if (!repository.empty() && !may_use(found->repositories, repository)) {
        return mistake("env.not-allowed", {{"name", found->name}, {"repository", std::string(repository)}});
    }
    if (!process::find_program(found->python)) return mistake("env.gone", {{"name", found->name}});
    return found->python;
}

Result<Choice> Registry::choose(const std::string& name, std::string_view repository,
                                const PackageOffer& offer) const {
    if (!name.empty()) {
        // An operator's own environment may be called "auto".
        const auto python = python_for(name, repository);
        if (python || name != kAutomaticEnvironment || python.error().message.key != "env.unknown")
            return python.transform([&](const fs::path& found) { return Choice{name, found}; });
    }
    const auto source = package_source_of(offer.packages);
    if (source && (!is_private(*source) || may_use(offer.repositories, repository)))
        return Choice{.environment = std::string(kAutomaticEnvironment), .packages = offer.packages};
    if (name.empty()) return Choice{};
    return mistake(source ? "env.packages-not-allowed" : "env.no-packages",
                   {{"repository", std::string(repository)}});
}

Result<Environment> Registry::create(const Recipe& given,
                                     const std::function<void(std::string_view)>& progress) const {
    const auto valid =
        check_name(given.name).and_then([&] { return check_repositories(given.repositories); });
    if (!valid) return std::unexpected(valid.error());
    return disk::guarded([&]() -> Result<Environment> {
        if (!fs::exists(given.source)) return mistake("env.missing-path", {{"path", given.source}});
        Recipe recipe = given;
        recipe.source = fs::absolute(given.source).lexically_normal();
        const disk::Descriptor turn = take_turn(recipe.name);
        if (fs::exists(record_of(recipe.name)) && !recipe.replace)
            return mistake("env.exists", {{"name", recipe.name}});

        const bool adopted = recipe.origin == Origin::Adopted;
        disk::OwnedFolder build(adopted ? "" : disk::make_unique_folder(root_ / (recipe.name + "@")));
        const fs::path prefix = adopted ? recipe.source : build.path() / "prefix";
        auto made = (adopted ? Result<void>{} : install(recipe, prefix, progress)).and_then([&] {
            return describe(recipe, prefix);
        });
        if (!made) return made;
        save(*made);
        build.keep();
        remove_builds(recipe.name, prefix);
        return made;
    });
}

Result<Environment> Registry::allow(std::string_view name,
                                    const std::vector<std::string>& repositories) const {
    return check_name(name).and_then([&] { return check_repositories(repositories); }).and_then([&] {
        return disk::guarded([&] {
            const disk::Descriptor turn = take_turn(name);
            return load(name).transform([&](Environment environment) {
                environment.repositories = repositories;
                save(environment);
                return environment;
            });
        });
    });
}

Result<std::vector<Environment>> Registry::list() const {
    return disk::guarded([&]() -> Result<std::vector<Environment>> {
        std::vector<Environment> all;
        for (const fs::path& record : disk::children(root_)) {
            if (record.extension() != ".json") continue;
            auto environment = load(record.stem().native());
            if (!environment) return std::unexpected(environment.error());
            all.push_back(std::move(*environment));
        }
        return all;
    });
}

Result<void> Registry::remove(std::string_view name) const {
    return check_name(name).and_then([&] {
        return disk::guarded([&]() -> Result<void> {
            const disk::Descriptor turn = take_turn(name);
            const bool existed = fs::remove(record_of(name));
            remove_builds(name);
            if (!existed) return mistake("env.nothing-to-remove", {{"name", std::string(name)}});
            return {};
        });
    });
}

fs::path Registry::record_of(std::string_view name) const {
    return root_ / fmt::format("{}.json", name);
}

Result<Environment> Registry::load(std::string_view name) const {
    if (const auto valid = check_name(name); !valid) return std::unexpected(valid.error());
    if (!fs::exists(record_of(name))) return mistake("env.unknown", {{"name", std::string(name)}});
    try {
        return nlohmann::json::parse(disk::read_file(record_of(name)).value_or("")).get<Environment>();
    } catch (const nlohmann::json::exception&) {
        return mistake("env.damaged", {{"name", std::string(name)}});
    }
}

void Registry::save(const Environment& environment) const {
    const fs::path draft = root_ / ("." + environment.name + ".draft");
    disk::write_file(draft, nlohmann::json(environment).dump(2) + "\n");
    fs::rename(draft, record_of(environment.name));
}

disk::Descriptor Registry::take_turn(std::string_view name) const {
    disk::make_private_folder(root_.parent_path());
    disk::make_private_folder(root_);
    return disk::lock(root_ / fmt::format(".{}.lock", name), disk::Lock::Exclusive);
}

void Registry::remove_builds(std::string_view name, const fs::path& except) const {
    for (const fs::path& build : disk::children(root_)) {
        const bool ours = build.filename().native().starts_with(fmt::format("{}@", name));
        if (ours && !disk::is_within(except, build)) fs::remove_all(build);
    }
}

}  // namespace docent::checks::environments
