#include "checks/typing/omissions.hpp"

#include <algorithm>

#include <absl/strings/str_join.h>

#include "checks/model/package_source.hpp"

namespace docent::checks::typing {

namespace {

std::set<std::string> added_imports(const ChangedFile& file) {
    std::set<std::string> modules;
    for (const Import& import : file.head->imports()) modules.insert(absolute_module(file, import));
    if (file.base) {
        for (const Import& import : file.base->imports()) modules.erase(absolute_module(file, import));
    }
    return modules;
}

std::optional<Message> unresolved_imports(const ChangedFile& file, const tools::Checked& checked,
                                          const Request& request) {
    std::set<std::string> modules = added_imports(file);
    std::erase_if(modules,
                  [&](const auto& name) { return !std::ranges::contains(checked.missing_imports, name); });
    if (modules.empty()) return std::nullopt;
    return Message{request.environment.empty()                    ? "typing.unresolved_imports"
                   : request.environment == kAutomaticEnvironment ? "typing.unresolved_imports_automatic"
                                                                  : "typing.unresolved_imports_in",
                   {{"modules", absl::StrJoin(modules, "\n")}, {"environment", request.environment}}};
}

}  // namespace

std::vector<NotChecked> omissions(const Change& change, const examples::Catalogue& catalogue,
                                  const Subjects& subjects, const tools::Diagnoses& found,
                                  const Request& request) {
    std::vector<NotChecked> all;
    const auto add = [&](const std::string& path, const Message& reason) {
        const auto block = subjects.blocks.find(path);
        NotChecked entry{block == subjects.blocks.end() ? path : catalogue.blocks[block->second].path,
                         reason};
        if (!std::ranges::contains(all, entry)) all.push_back(std::move(entry));
    };
    for (const auto& [path, reason] : found.failed) add(path, reason);
    for (const auto& [path, why] : found.unreadable) {
        // A file that the change itself left unparsable has a finding of its own.
        const bool broken =
            std::ranges::contains(change.paths, path, &PathChange::path) && !change.find(path);
        if (broken && change.mode == Mode::Review) continue;
        add(path, {subjects.blocks.contains(path) ? "typing.unreadable_example" : "typing.unreadable",
                   {{"cause", why}}});
    }
    if (!found.settings_apply) add("", {"typing.unusable_settings"});
    for (const auto& [plugin, why] : found.unusable_plugins) {
        add("", {"typing.unusable_plugin", {{"plugin", plugin}, {"cause", why}}});
    }
    for (const ChangedFile& file : change.files) {
        const auto checked = found.checked.find(file.path);
        if (checked == found.checked.end()) continue;
        if (const auto reason = unresolved_imports(file, checked->second, request)) add(file.path, *reason);
    }
    return all;
}

}  // namespace docent::checks::typing
