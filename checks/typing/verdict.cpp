#include "checks/typing/verdict.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "checks/typing/probe_call.hpp"

namespace docent::checks::typing {

namespace {

using nlohmann::json;

template <typename T>
T field_or(const json& object, const char* key, const T& otherwise) {
    return object.value(key, json()).is_null() ? otherwise : object.at(key).get<T>();
}

Diagnostic read_error(const json& error) {
    const Position begin{field_or(error, "line", 1), std::max(field_or(error, "column", 0), 0)};
    const Position end{field_or(error, "end_line", begin.line), field_or(error, "end_column", begin.column)};
    return {.span = {begin, std::max(begin, end)},
            .code = field_or<std::string>(error, "code", "misc"),
            .message = error.at("message"),
            .hint = field_or<std::string>(error, "hint", "")};
}

Checked read_checked(const json& unit, bool plugins_loaded) {
    Checked checked{.bans_bare_generics = unit.at("bans_bare_generics"),
                    .opaque_imports = unit.at("opaque"),
                    .missing_imports = unit.at("missing")};
    if (unit.at("configured") && plugins_loaded) checked.scrutiny = Scrutiny::Configured;
    if (unit.at("excluded")) checked.scrutiny = Scrutiny::Excluded;
    for (const json& error : unit.at("errors")) checked.errors.push_back(read_error(error));
    // mypy discards a wrong number of type arguments, and then also calls them missing.
    std::set<Position> miscounted;
    for (const Diagnostic& error : checked.errors) {
        if (error.is_miscount()) miscounted.insert(error.span.begin);
    }
    std::erase_if(checked.errors, [&](const Diagnostic& error) {
        return error.code.starts_with("import") ||
               (error.is_bare_generic() && miscounted.contains(error.span.begin));
    });
    return checked;
}

}  // namespace

Verdict read_verdict(const json& reply) {
    Verdict verdict{.unusable_plugins = reply.at("unusable_plugins")};
    for (const json& batch : reply.at("batches")) {
        if (batch.contains("failure")) {
            const Message why = crash_message("mypy", batch.at("failure").get<std::string>());
            for (const json& path : batch.at("paths")) verdict.failed.emplace(path, why);
            continue;
        }
        for (const auto& [path, unit] : batch.at("units").items()) {
            verdict.checked[path] = read_checked(unit, verdict.unusable_plugins.empty());
        }
        for (const auto& [path, why] : batch.at("unreadable").items()) verdict.unreadable[path] = why;
    }
    return verdict;
}

}  // namespace docent::checks::typing
