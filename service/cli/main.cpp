#include <csignal>
#include <iostream>

#include "service/cli/action/action.hpp"
#include "service/cli/admin/backup.hpp"
#include "service/cli/admin/doctor.hpp"
#include "service/cli/admin/init.hpp"
#include "service/cli/admin/jobs.hpp"
#include "service/cli/admin/setup.hpp"
#include "service/cli/env/env.hpp"
#include "service/cli/parse/parse.hpp"
#include "service/cli/review/annotate.hpp"
#include "service/cli/review/audit.hpp"
#include "service/cli/review/review.hpp"
#include "service/cli/serve/check.hpp"
#include "service/cli/serve/runner.hpp"
#include "service/cli/serve/serve.hpp"
#include "service/cli/subcommand.hpp"

int main(int argc, char** argv) {
    namespace cli = docent::cli;
    // A peer that hangs up is an error to handle where the write was made.
    std::signal(SIGPIPE, SIG_IGN);
    try {
        const std::vector<cli::Subcommand> subcommands{
            cli::init_subcommand(),     cli::review_subcommand(), cli::audit_subcommand(),
            cli::annotate_subcommand(), cli::parse_subcommand(),  cli::serve_subcommand(),
            cli::runner_subcommand(),   cli::setup_subcommand(),  cli::doctor_subcommand(),
            cli::env_subcommand(),      cli::jobs_subcommand(),   cli::backup_subcommand(),
            cli::check_subcommand(),    cli::action_subcommand(),
        };
        return cli::dispatch(subcommands, DOCENT_VERSION, argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "docent: " << error.what() << '\n';
        return cli::kExitNotChecked;
    }
}
