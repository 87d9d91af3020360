#include "service/cli/review/annotate.hpp"

#include <iostream>

#include "checks/annotate/annotate.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/git/loose_files.hpp"
#include "service/cli/review/apply_fixes.hpp"
#include "service/cli/review/local_run.hpp"

namespace docent::cli {

namespace {

void tell(const checks::Message& message, std::string_view prefix = "") {
    std::cerr << prefix << messages::plain(message, terminal_language()) << '\n';
}

checks::Result<void> deliver(const checks::AnnotatedFile& file, const LocalRun& run, bool as_diff) {
    if (file.after == file.before) return {};
    if (as_diff) {
        return checks::git::patch(file.path, file.before, file.after).transform([](const std::string& patch) {
            std::cout << patch;
        });
    }
    const std::filesystem::path path = run.host.repository / file.path;
    if (checks::disk::read_file(path) != file.before)
        return checks::fail(checks::Failure::Kind::User, "cli.fix_stale", {{"path", file.path}});
    return replace_file(path, file.after);
}

void print_summary(const checks::Annotated& annotated, bool as_diff) {
    std::map<std::string, int> by_basis;
    int written = 0;
    std::size_t open = 0;
    for (const checks::AnnotatedFile& file : annotated.files) {
        for (const auto& [line, reason] : file.open) tell(reason, fmt::format("{}:{}: ", file.path, line));
        for (const auto& [basis, count] : file.written) {
            by_basis[basis] += count;
            written += count;
        }
        open += file.open.size();
    }
    for (const auto& [path, reason] : annotated.not_checked) tell(reason, path.empty() ? "" : path + ": ");
    tell({as_diff ? "annotate.would_write" : "annotate.wrote",
          {{"count", std::to_string(written)}, {"open", std::to_string(open)}}});
    for (const auto& [basis, count] : by_basis) tell({basis}, fmt::format("{:>6}  ", count));
}

int annotate(const Arguments& arguments) {
    auto run = prepare(arguments).and_then(
        [&](LocalRun prepared) { return with_paths(std::move(prepared), arguments); });
    if (!run) return print_failure(run.error());
    if (run->request.paths.empty())
        return print_failure({checks::Failure::Kind::User, {"annotate.no_paths"}});
    const auto annotated = with_progress(*run, [&](const checks::Observer& observer) {
        return checks::annotate(run->request, run->host, observer);
    });
    if (!annotated) return print_failure(annotated.error());
    for (const checks::AnnotatedFile& file : annotated->files) {
        if (const auto done = deliver(file, *run, arguments.has("--diff")); !done)
            return print_failure(done.error());
    }
    print_summary(*annotated, arguments.has("--diff"));
    return annotated->not_checked.empty() ? kExitOk : kExitNotChecked;
}

}  // namespace

Subcommand annotate_subcommand() {
    auto options = local_run_options();
    options.push_back({"--diff", "usage.annotate.diff", Option::Takes::Nothing});
    options.push_back({"path", "usage.annotate.path", Option::Takes::Many});
    return {"annotate", "usage.annotate", std::move(options), annotate};
}

}  // namespace docent::cli
