#include "service/cli/subcommand.hpp"

#include <CLI/CLI.hpp>

namespace docent::cli {

namespace {

void declare(CLI::App& parent, const Subcommand& subcommand) {
    CLI::App* app = parent.add_subcommand(subcommand.name, subcommand.help);
    for (const Option& option : subcommand.options) {
        if (option.takes == Option::Takes::Nothing) {
            app->add_flag(option.name, option.help);
            continue;
        }
        CLI::Option* added =
            app->add_option(option.name)->description(option.help)->required(option.required);
        if (option.takes == Option::Takes::Many) {
            added->expected(1, CLI::detail::expected_max_vector_size)->take_all()->allow_extra_args();
        }
        if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
    }
    for (const Subcommand& child : subcommand.children) declare(*app, child);
    app->require_subcommand(subcommand.run ? 0 : 1, 1);
}

int run_chosen(const CLI::App& parent, const std::vector<Subcommand>& candidates) {
    const CLI::App* app = parent.get_subcommands().front();
    const Subcommand& chosen = *std::ranges::find(candidates, app->get_name(), &Subcommand::name);
    if (!app->get_subcommands().empty()) return run_chosen(*app, chosen.children);
    Arguments arguments;
    for (const Option& option : chosen.options) {
        const CLI::Option* parsed = app->get_option(option.name);
        if (parsed->count() > 0) arguments.given[option.name] = parsed->results();
    }
    return chosen.run(arguments);
}

}  // namespace

int dispatch(const std::vector<Subcommand>& subcommands, const std::string& version, int argc,
             const char* const* argv) {
    CLI::App app("Reviews pull requests and keeps the boards of Python contribution campaigns.", "docent");
    app.set_version_flag("--version", "docent " + version);
    for (const Subcommand& subcommand : subcommands) declare(app, subcommand);
    app.require_subcommand(0, 1);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kExitOk : kExitUsage;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return kExitUsage;
    }
    return run_chosen(app, subcommands);
}

}  // namespace docent::cli
