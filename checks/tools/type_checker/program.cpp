#include "checks/tools/type_checker/program.hpp"

#include <algorithm>
#include <deque>

#include <absl/strings/str_replace.h>

#include "checks/model/digest.hpp"

namespace docent::checks::tools {

namespace {

/// These checkers also miss a module that is installed, but compiled.
bool has_package(const Interpreter& python, std::string_view module) {
    const std::string stem = absl::StrReplaceAll(module, {{".", "/"}});
    return std::ranges::any_of(python.site_packages, [&](const std::filesystem::path& folder) {
        const std::filesystem::path path = folder / stem;
        return std::ranges::any_of(disk::children(path.parent_path()),
                                   [&](const std::filesystem::path& entry) {
                                       return (entry.string() + ".").starts_with(path.string() + ".");
                                   });
    });
}

}  // namespace

Result<Diagnoses> Program::check_head(const Assignment& work) const {
    return call(work, work.head).transform([&](const nlohmann::json& reply) { return read(reply, work); });
}

Result<Diagnoses> Program::check_base(const Assignment& work) const {
    constexpr std::string_view kReplies = "checker-replies";
    const std::string key = digest({digest_of(work.run, work.runtime.pythons), digest_of(work.base)});
    if (const auto saved = work.runtime.cache.get(kReplies, key))
        return read(nlohmann::json::parse(*saved), work);
    return call(work, work.base).transform([&](const nlohmann::json& reply) {
        work.runtime.cache.put(kReplies, key, reply.dump());
        return read(reply, work);
    });
}

Result<nlohmann::json> Program::call(const Assignment& work, const Version& version) const {
    const Pythons& pythons = work.runtime.pythons;
    const std::string tool(name_of(work.run.tool));
    auto [job, request] = question_on(work, version, pythons.own, fmt::format("tools.{}.check", tool));
    request["program"] =
        is_installed(pythons.project) ? is_.installed(pythons.project) : is_.own(pythons.own);
    if (request["program"].empty())
        return fail(Failure::Kind::Ours, "typing.not_installed", {{"tool", tool}});
    std::vector<std::string> flags = work.run.flags;
    std::erase_if(flags, [&](const std::string& flag) { return !RE2::FullMatch(flag, is_.flags); });
    request["flags"] = flags;
    return call_probe(tool, std::move(job), request, work.runtime.stop);
}

Diagnoses Program::read(const nlohmann::json& reply, const Assignment& work) const {
    const RE2 missing_import(is_.missing_import);
    const RE2 opaque_import(is_.opaque_import);
    const RE2 about_any(is_.about_any);
    std::deque<RE2> patterns;
    for (const char* pattern : is_.kinds | std::views::values) patterns.emplace_back(pattern);
    Diagnoses found;
    for (const auto& [path, errors] : reply.items()) {
        Checked& checked = found.checked[path];
        for (const nlohmann::json& item : errors) {
            Diagnostic error{.span = read_span(item.at("span")),
                             .tool = name_of(work.run.tool),
                             .code = item.at("code"),
                             .message = item.at("message"),
                             .hint = item.at("hint")};
            const std::string text = error.text();
            std::string module;
            const bool missing = RE2::PartialMatch(text, missing_import, &module);
            if (missing || RE2::PartialMatch(text, opaque_import, &module)) {
                checked.opaque_imports.push_back(module);
                if (missing && !has_package(work.runtime.pythons.project, module))
                    checked.missing_imports.push_back(module);
                continue;
            }
            const auto pattern = std::ranges::find_if(
                patterns, [&](const RE2& each) { return RE2::PartialMatch(text, each); });
            if (pattern != patterns.end()) error.kind = is_.kinds[pattern - patterns.begin()].first;
            error.silencer = fmt::format(fmt::runtime(is_.silencer), error.code);
            error.about_any = RE2::PartialMatch(text, about_any);
            checked.bans_bare_generics |= error.kind == Diagnostic::Kind::BareGeneric;
            checked.bans_unused_ignores |= error.kind == Diagnostic::Kind::UnusedIgnore;
            checked.errors.push_back(std::move(error));
        }
    }
    return found;
}

std::vector<std::string> program_beside(const Interpreter& python, std::string_view name) {
    const std::filesystem::path program = python.executable.parent_path() / name;
    if (!std::filesystem::is_regular_file(program)) return {};
    return {program};
}

}  // namespace docent::checks::tools
