#include "checks/engine/narrowing.hpp"

#include "checks/project/loader.hpp"
#include "checks/reach/reach.hpp"
#include "checks/system/git/repository.hpp"

namespace docent::checks {

Result<std::optional<reach::Paths>> paths_to_audit(const Runtime& runtime) {
    if (runtime.request.mode != Mode::Audit || runtime.request.since.empty()) return std::nullopt;
    Request request = runtime.request;
    request.mode = Mode::Review;
    request.base = request.since;
    request.settings.examples.reach = ExampleSettings().reach;
    const auto workspace = open_workspace(request, runtime.host, runtime.stop);
    if (!workspace) return std::unexpected(workspace.error());
    const auto since =
        git::Repository::open(runtime.host.repository, runtime.stop)
            .and_then([&](const git::Repository& git) { return git.find_commit({request.since}); });
    if (since != workspace->base_commit || workspace->changes.size() > kMaxChangedFiles ||
        !reach::Record::load(workspace->base.id(), runtime))
        return std::nullopt;

    const Runtime review{request,       runtime.host, runtime.pythons, runtime.parser,
                         runtime.cache, runtime.stop, runtime.progress};
    return load_change(*workspace, review)
        .transform([&](const LoadedChange& loaded) -> std::optional<reach::Paths> {
            // What does not parse breaks whatever imports it.
            if (!loaded.broken.empty()) return std::nullopt;
            reach::Paths paths(std::from_range, reach::find_reach(loaded.change, review).hits |
                                                    std::views::keys | std::views::keys);
            for (const PathChange& each : workspace->changes) paths.insert({each.path, each.base_path});
            paths.erase("");
            return paths;
        });
}

}  // namespace docent::checks
