#include "checks/project/distributions.hpp"

#include <nlohmann/json.hpp>

#include "checks/project/commands/documents.hpp"
#include "checks/project/commands/paths.hpp"

namespace docent::checks {

using nlohmann::json;

json distributions_of(const Change& change, const Runtime& runtime) {
    Documents documents(change.head->files(), runtime.pythons, runtime.cache, runtime.stop);
    json distributions = json::array();
    for (const Subproject& subproject : change.head->layout().subprojects) {
        if (subproject.name.empty()) continue;
        const Document& declared = documents.read(subproject.source);
        json distribution{{"name", subproject.name}, {"version", "0.0.0"}, {"entry_points", json::object()}};
        for (const char* key : {"project/version", "tool/poetry/version"}) {
            if (value_at(declared, key).is_string()) distribution["version"] = value_at(declared, key);
        }
        for (const char* key : {"tool/setuptools_scm/write_to", "tool/setuptools_scm/version_file",
                                "tool/hatch/build/hooks/vcs/version-file"}) {
            if (const auto path = path_from(subproject.folder, text_of(value_at(declared, key)));
                path && path->ends_with(".py"))
                distribution["version_file"] = *path;
        }
        for (const char* key : {"project/entry-points", "tool/poetry/plugins", "options.entry_points"}) {
            for (const auto& [group, entries] : value_at(declared, key).items()) {
                json& lines = distribution["entry_points"][group] = texts_of(entries);
                if (!entries.is_object()) continue;
                for (const auto& [name, target] : entries.items())
                    lines.push_back(name + " = " + text_of(target));
            }
        }
        distributions.push_back(std::move(distribution));
    }
    return distributions;
}

}  // namespace docent::checks
