#include <csignal>
#include <iostream>

#include "service/cli/subcommand.hpp"
#if __has_include("service/cli/review/review.hpp")
#include "service/cli/review/review.hpp"
#endif
#if __has_include("service/cli/review/audit.hpp")
#include "service/cli/review/audit.hpp"
#endif
#if __has_include("service/cli/parse/parse.hpp")
#include "service/cli/parse/parse.hpp"
#endif
#if __has_include("service/cli/serve/serve.hpp")
#include "service/cli/serve/serve.hpp"
#endif
#if __has_include("service/cli/admin/setup.hpp")
#include "service/cli/admin/setup.hpp"
#endif
#if __has_include("service/cli/admin/doctor.hpp")
#include "service/cli/admin/doctor.hpp"
#endif
#if __has_include("service/cli/env/env.hpp")
#include "service/cli/env/env.hpp"
#endif
#if __has_include("service/cli/admin/jobs.hpp")
#include "service/cli/admin/jobs.hpp"
#endif
#if __has_include("service/cli/admin/backup.hpp")
#include "service/cli/admin/backup.hpp"
#endif

int main(int argc, char** argv) {
    namespace cli = docent::cli;
    // A peer that hangs up is an error to handle where the write was made.
    std::signal(SIGPIPE, SIG_IGN);
    try {
        const std::vector<cli::Subcommand> subcommands{
#if __has_include("service/cli/review/review.hpp")
            cli::review_subcommand(),
#endif
#if __has_include("service/cli/review/audit.hpp")
            cli::audit_subcommand(),
#endif
#if __has_include("service/cli/parse/parse.hpp")
            cli::parse_subcommand(),
#endif
#if __has_include("service/cli/serve/serve.hpp")
            cli::serve_subcommand(),
#endif
#if __has_include("service/cli/admin/setup.hpp")
            cli::setup_subcommand(),
#endif
#if __has_include("service/cli/admin/doctor.hpp")
            cli::doctor_subcommand(),
#endif
#if __has_include("service/cli/env/env.hpp")
            cli::env_subcommand(),
#endif
#if __has_include("service/cli/admin/jobs.hpp")
            cli::jobs_subcommand(),
#endif
#if __has_include("service/cli/admin/backup.hpp")
            cli::backup_subcommand(),
#endif
        };
        return cli::dispatch(subcommands, DOCENT_VERSION, argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "docent: " << error.what() << '\n';
        return cli::kExitNotChecked;
    }
}
