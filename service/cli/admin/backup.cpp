#include "service/cli/admin/backup.hpp"

#include "service/cli/admin/terminal.hpp"
#include "service/operations/backup.hpp"

namespace docent::cli {

namespace {

int back_up(const config::ServerSettings& settings, const std::string& target) {
    const auto file = operations::back_up(settings, target);
    if (!file) return complain(file.error());
    tell({.key = "backup.done", .args = {{"file", file->string()}}});
    return kExitOk;
}

int restore(const config::ServerSettings& settings, const std::string& backup) {
    const auto replaced = operations::restore(settings, backup);
    if (!replaced) return complain(replaced.error());
    tell({.key = "backup.restored", .args = {{"file", settings.database_file().string()}}});
    if (*replaced) tell({.key = "backup.replaced", .args = {{"file", (*replaced)->string()}}});
    return kExitOk;
}

int run(const Arguments& arguments) {
    const auto settings = config::load_server_settings(config::Credentials::Optional);
    if (!settings) return complain(settings.error());
    return (arguments.has("--restore") ? restore : back_up)(*settings, *arguments.value("file"));
}

}  // namespace

Subcommand backup_subcommand() {
    return {
        .name = "backup",
        .help = "usage.backup",
        .options = {{.name = "file", .help = "usage.backup.file", .required = true},
                    {.name = "--restore", .help = "usage.backup.restore", .takes = Option::Takes::Nothing}},
        .run = run};
}

}  // namespace docent::cli
