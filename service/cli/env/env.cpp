#include "service/cli/env/env.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "checks/project/environments/environments.hpp"
#include "service/config/server.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

namespace {

namespace fs = std::filesystem;
using checks::Failure;
using checks::Result;
using checks::environments::Environment;
using checks::environments::Origin;
using checks::environments::Registry;

/// Does one thing to the registry, and returns what to print.
using Action = Result<std::string> (*)(const Registry&, const Arguments&);

std::function<int(const Arguments&)> on_registry(Action action) {
    return [action](const Arguments& arguments) {
        const auto said =
            config::load_server_settings(config::Credentials::Optional).and_then([&](const auto& settings) {
                return action(Registry(settings.data_dir), arguments);
            });
        if (said) {
            std::cout << *said << '\n';
            return kExitOk;
        }
        std::cerr << "docent: " << messages::plain(said.error().message) << '\n';
        return said.error().kind == Failure::Kind::User ? kExitUsage : kExitFailed;
    };
}

std::vector<std::string> repositories_in(const Arguments& arguments) {
    return absl::StrSplit(absl::StrJoin(arguments.all("--allow"), ","), absl::ByAnyChar(", "),
                          absl::SkipEmpty());
}

std::string state_of(const Environment& environment) {
    return messages::plain({.key = environment.repositories.empty() ? "env.ready-for-nobody" : "env.ready",
                            .args = {{"name", environment.name},
                                     {"version", environment.version},
                                     {"repositories", absl::StrJoin(environment.repositories, "\n")}}});
}

Origin origin_of(const fs::path& source) {
    std::error_code missing;
    if (fs::is_directory(source, missing)) return Origin::Adopted;
    return source.extension() == ".yml" || source.extension() == ".yaml" ? Origin::Conda : Origin::Pip;
}

Result<std::string> create(const Registry& registry, const Arguments& arguments) {
    const fs::path source = *arguments.value("source");
    const Origin origin = origin_of(source);
    if (origin != Origin::Pip && (arguments.has("--python") || arguments.has("--wheels"))) {
        return checks::fail(Failure::Kind::User, "env.pip-only");
    }
    return registry
        .create({.name = *arguments.value("name"),
                 .origin = origin,
                 .source = source,
                 .repositories = repositories_in(arguments),
                 .base_python = arguments.value("--python").value_or(""),
                 .wheels = arguments.value("--wheels").value_or(""),
                 .replace = arguments.has("--replace")},
                [](std::string_view output) { std::cerr << output; })
        .transform(state_of);
}

Result<std::string> allow(const Registry& registry, const Arguments& arguments) {
    return registry.allow(*arguments.value("name"), arguments.all("repositories")).transform(state_of);
}

std::string table_of(const std::vector<Environment>& environments) {
    if (environments.empty()) return messages::plain({.key = "env.none"});
    using Row = std::array<std::string, 5>;
    std::vector<Row> rows{{"NAME", "PYTHON", "KIND", "REPOSITORIES", "INTERPRETER"}};
    for (const Environment& one : environments) {
        const std::string users = one.repositories.empty() ? "-" : absl::StrJoin(one.repositories, ",");
        rows.push_back({one.name, one.version, std::string(name_of(one.origin)), users, one.python});
    }
    for (std::size_t column = 0; column + 1 < Row().size(); ++column) {
        const auto length = [column](const Row& row) { return row.at(column).size(); };
        const std::size_t width = std::ranges::max(rows | std::views::transform(length));
        for (Row& row : rows) row.at(column).resize(width, ' ');
    }
    return absl::StrJoin(rows, "\n",
                         [](std::string* out, const Row& row) { *out += absl::StrJoin(row, "  "); });
}

Result<std::string> list(const Registry& registry, const Arguments& /*arguments*/) {
    return registry.list().transform(table_of);
}

Result<std::string> remove(const Registry& registry, const Arguments& arguments) {
    const std::string name = *arguments.value("name");
    return registry.remove(name).transform(
        [&] { return messages::plain({.key = "env.removed", .args = {{"name", name}}}); });
}

}  // namespace

Subcommand env_subcommand() {
    using Takes = Option::Takes;
    const Option name{.name = "name", .help = "usage.env.name", .required = true};
    return {
        .name = "env",
        .help = "usage.env",
        .children = {
            {.name = "create",
             .help = "usage.env.create",
             .options = {name,
                         {.name = "source", .help = "usage.env.create.source", .required = true},
                         {.name = "--allow", .help = "usage.env.create.allow", .takes = Takes::Many},
                         {.name = "--python", .help = "usage.env.create.python"},
                         {.name = "--wheels", .help = "usage.env.create.wheels"},
                         {.name = "--replace", .help = "usage.env.create.replace", .takes = Takes::Nothing}},
             .run = on_registry(create)},
            {.name = "allow",
             .help = "usage.env.allow",
             .options =
                 {name,
                  {.name = "repositories", .help = "usage.env.allow.repositories", .takes = Takes::Many}},
             .run = on_registry(allow)},
            {.name = "list", .help = "usage.env.list", .run = on_registry(list)},
            {.name = "remove", .help = "usage.env.remove", .options = {name}, .run = on_registry(remove)},
        }};
}

}  // namespace docent::cli
