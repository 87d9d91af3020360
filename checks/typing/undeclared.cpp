#include "checks/typing/undeclared.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "checks/model/digest.hpp"
#include "checks/project/file_roles.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/tools/type_checker/type_checker.hpp"
#include "checks/typing/unit.hpp"

namespace docent::checks::typing {

namespace {

using nlohmann::json;
using Packages = std::set<std::string>;

/// Those without which the module cannot be imported.
Packages needed_by(const Module& module, const Project& project, const std::string& path) {
    Packages packages;
    for (const Import& import : module.imports()) {
        const std::string_view top = semantic::first_part(import.module);
        if (import.statement->parent == &module.root() && !top.empty() && top != "__future__" &&
            top != "typing" && !project.owns(top, path))
            packages.emplace(top);
    }
    return packages;
}

Result<json> read_distributions(const Runtime& runtime) {
    const Pythons& pythons = runtime.pythons;
    const Cache cache = runtime.cache.shared();
    const std::string key = digest({pythons.tools_fingerprint, pythons.project.fingerprint});
    if (const auto saved = cache.get("distributions", key)) return json::parse(*saved);
    sandbox::Job job = probe_job(pythons, pythons.own, "distributions");
    json folders = json::array();
    for (const std::filesystem::path& folder : pythons.project.site_packages) {
        folders.push_back(fmt::format("/packages/{}", folders.size()));
        job.mounts.push_back(
            {.source = std::filesystem::canonical(folder), .target = folders.back().get<std::string>()});
    }
    auto reply = tools::call_probe("importlib.metadata", std::move(job), folders, runtime.stop);
    if (reply) cache.put("distributions", key, reply->dump());
    return reply;
}

/// What a user has who installs the project with its extras.
class Installation {
public:
    Installation(const Subproject& subproject, std::string_view module_name, const json& facts)
        : modules_(facts.at("standard")) {
        // Such a module is for the project's developers, or for those on an old Python.
        static const RE2 kForDevelopers("test|sphinx|mypy|plugin|dev|doc");
        static const RE2 kForOldPython(R"(compat|backport|py_?\d)");
        std::map<std::string, const json*> installed;
        for (const json& each : facts.at("installed")) {
            installed[distribution_name(each.at("name").get<std::string>())] = &each;
            for (const std::string module : each.at("modules")) known_.insert(module);
        }
        std::vector<std::string> pending = subproject.dependencies.value_or(std::vector<std::string>{});
        const std::string_view inside = module_name.substr(semantic::first_part(module_name).size());
        if (!RE2::PartialMatch(inside, kForOldPython)) {
            for (const std::string& name : subproject.backports) std::erase(pending, name);
        }
        pending.append_range(subproject.optional_dependencies);
        if (RE2::PartialMatch(inside, kForDevelopers))
            pending.append_range(subproject.development_dependencies);
        while (!pending.empty()) {
            const std::string name = distribution_name(pending.back());
            pending.pop_back();
            if (!names_.insert(name).second) continue;
            complete_ &= installed.contains(name);
            if (!installed.contains(name)) continue;
            for (const std::string module : installed.at(name)->at("modules")) modules_.insert(module);
            for (const std::string required : installed.at(name)->at("requires")) pending.push_back(required);
        }
    }

    /// A package that is not installed here may come with a dependency that is not either: PIL with pillow.
    [[nodiscard]] bool lacks(const std::string& package) const {
        if (modules_.contains(package) || names_.contains(distribution_name(package))) return false;
        return complete_ || known_.contains(package) || package == "typing_extensions";
    }

private:
    Packages modules_;
    Packages names_;
    Packages known_;
    bool complete_ = true;
};

/// Then the project has some way to get it that docent does not see.
bool base_relies_on(const Change& change, const ChangedFile& file, const std::string& package) {
    const RE2 import(fmt::format(R"((?m)^(import|from) +{}\b)", RE2::QuoteMeta(package)), RE2::Latin1);
    const std::string folder =
        std::filesystem::path(file.module.root) / semantic::first_part(file.module.dotted);
    return std::ranges::any_of(python_files(change.base->files(), folder), [&](const std::string& path) {
        return path.ends_with(".py") && !is_test(path) &&
               RE2::PartialMatch(change.base->files().read(path).value_or(""), import);
    });
}

/// A new module that nothing imports is for those who have its package, as a plugin for pytest is.
bool is_reached(const Change& change, const ChangedFile& file) {
    return !file.base_path.empty() || std::ranges::any_of(change.files, [&](const ChangedFile& other) {
        return !is_test(other.path) && std::ranges::any_of(other.head->imports(), [&](const Import& import) {
            const std::string module = absolute_module(other, import);
            return import.statement->parent == &other.head->root() &&
                   (module == file.module.dotted || module + "." + import.name == file.module.dotted);
        });
    });
}

}  // namespace

void find_undeclared(const Change& change, const Runtime& runtime, Results& results) {
    std::optional<Result<json>> facts;
    for (const ChangedFile& file : change.files) {
        const Subproject& subproject = change.head->layout().subproject_of(file.path);
        if (!subproject.dependencies || !is_shipped(*change.head, file.path)) continue;
        const Packages before = file.base ? needed_by(*file.base, *change.base, file.base_path) : Packages{};
        Packages added = needed_by(*file.head, *change.head, file.path);
        std::erase_if(added, [&](const std::string& package) { return before.contains(package); });
        if (added.empty()) continue;
        if (!facts) facts = read_distributions(runtime);
        if (!*facts) return results.not_checked.push_back({"", facts->error().message});
        const Installation installation(subproject, file.module.dotted, **facts);
        const auto is_lacking = [&](const std::string& package) { return installation.lacks(package); };
        // A module that already needs such a package is an optional part.
        if (std::ranges::any_of(before, is_lacking)) continue;
        for (const std::string& package : added) {
            if (is_lacking(package) && (package == "typing_extensions" || is_reached(change, file)) &&
                (change.mode == Mode::Audit || !base_relies_on(change, file, package)))
                results.undeclared[file.path].insert(package);
        }
    }
}

}  // namespace docent::checks::typing
