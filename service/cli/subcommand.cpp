#include "service/cli/subcommand.hpp"

#include <cstdlib>

#include <CLI/CLI.hpp>

#include "service/messages/catalogue.hpp"

namespace docent::cli {

namespace {

std::string usage(const std::string& key) {
    return messages::wording(terminal_language(), key).value_or(key);
}

/// The words that the parser adds by itself. Subcommands inherit them, so this comes first.
void word_the_frame(CLI::App& app) {
    for (const auto& [label, key] : {std::pair{"OPTIONS", "usage.heading.options"},
                                     {"POSITIONALS", "usage.heading.positionals"},
                                     {"SUBCOMMAND", "usage.heading.subcommand"},
                                     {"REQUIRED", "usage.heading.required"}}) {
        app.get_formatter()->label(label, usage(key));
    }
    app.group(usage("usage.heading.subcommands"));
    app.option_defaults()->group(usage("usage.heading.options"));
    app.set_help_flag("-h,--help", usage("usage.help"));
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return std::string(error.what()) + "\n" + usage("usage.more") + "\n";
    });
}

void declare(CLI::App& parent, const Subcommand& subcommand) {
    CLI::App* app = parent.add_subcommand(subcommand.name, usage(subcommand.help));
    app->get_help_ptr()->group(usage("usage.heading.options"));
    for (const Option& option : subcommand.options) {
        if (option.takes == Option::Takes::Nothing) {
            app->add_flag(option.name)->description(usage(option.help));
            continue;
        }
        CLI::Option* added =
            app->add_option(option.name)->description(usage(option.help))->required(option.required);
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

std::string terminal_language() {
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        if (const char* locale = std::getenv(name); locale != nullptr && *locale != '\0')
            return std::string_view(locale).starts_with("zh") ? "zh" : "en";
    }
    return "en";
}

int dispatch(const std::vector<Subcommand>& subcommands, const std::string& version, int argc,
             const char* const* argv) {
    CLI::App app(usage("usage.about"), "docent");
    word_the_frame(app);
    app.set_version_flag("--version", "docent " + version, usage("usage.version"));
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
