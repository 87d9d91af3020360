#include "checks/project/environments/automatic.hpp"

#include <algorithm>

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "checks/model/package_source.hpp"
#include "checks/project/commands/paths.hpp"
#include "checks/project/environments/builder.hpp"

namespace docent::checks::environments {

namespace {

/// A sentence lists no more packages than this.
constexpr std::size_t kMaxListed = 40;

Message naming(std::string key, const Texts& packages) {
    const std::string listed = absl::StrJoin(packages | std::views::take(kMaxListed), "\n");
    return {std::move(key), {{"packages", packages.size() > kMaxListed ? listed + "\n…" : listed}}};
}

Texts paths_in(const Workspace& workspace) {
    Texts paths;
    for (const PathChange& change : workspace.changes)
        paths.push_back(change.path.empty() ? change.base_path : change.path);
    return paths;
}

Result<Declaration> declared_in(const Snapshot& files, const Texts& paths, const Settings& settings,
                                const Host& host, const Pythons& pythons, const std::stop_token& stop) {
    const Cache cache(host);
    Documents documents(files, pythons, cache, stop);
    return read_declaration(documents, read_layout(documents, settings, paths), paths, {pythons, cache, stop},
                            host.packages == "conda-forge");
}

bool may_declare(const std::string& path) {
    const auto ending = std::filesystem::path(path).extension();
    return file_name_of(path) == "setup.py" ||
           (ending != ".py" && ending != ".pyi" && ending != ".md" && ending != ".rst");
}

bool is_automatic(const Request& request, const Host& host) {
    return request.environment == kAutomaticEnvironment && host.python.empty();
}

/// What `head` asks for under that Python, and `base` does not.
std::vector<Requirement> new_requirements(const Declaration& base, const Declaration& head, int minor) {
    std::vector<Requirement> added;
    for (const Requirement& each : head.requirements) {
        const auto has = [&](const auto& list) {
            return std::ranges::contains(list, each.text(), &Requirement::text);
        };
        if (std::ranges::contains(each.minors, minor) && !has(base.requirements) && !has(added))
            added.push_back(each);
    }
    return added;
}

/// One review's dealings with its environment.
class Provision {
public:
    Provision(const Request& request, const Host& host, const Workspace& workspace, const Builder& builder)
        : request_(request),
          host_(host),
          workspace_(workspace),
          builder_(builder),
          cache_(host),
          reader_(builder.pythons, cache_, builder.stop),
          paths_(paths_in(workspace)) {}

    Result<std::filesystem::path> provide(Report& report) const {
        const bool audit = request_.mode == Mode::Audit;
        auto declared = declaration_of(audit ? workspace_.head : workspace_.base);
        auto built = declared.and_then([&](const Declaration& declaration) { return build(declaration); });
        if (built && !audit && std::ranges::any_of(paths_, may_declare)) {
            const auto changed = take_additions(*declared, *built, report);
            if (!changed) return std::unexpected(changed.error());
            if (*changed) built = build(*declared);
        }
        if (!built) return std::unexpected(built.error());

        if (!built->missing.empty())
            report.not_checked.push_back({"", naming("env.missing", built->missing)});
        for (const auto& [key, packages] : {std::pair{"env.left-out", built->left_out},
                                            {"env.replaced", built->replaced},
                                            {"env.refused", declared->refused}}) {
            if (!packages.empty()) report.environment.remarks.push_back(naming(key, packages));
        }
        report.environment.python = fmt::format("3.{}", built->minor);
        return built->python;
    }

private:
    [[nodiscard]] Result<Declaration> declaration_of(const Snapshot& files) const {
        return declared_in(files, paths_, request_.settings, host_, builder_.pythons, builder_.stop);
    }

    /// A project that asks for nothing, and can do with docent's own Python, gets that.
    [[nodiscard]] Result<Built> build(const Declaration& declaration) const {
        if (declaration.requirements.empty() && declaration.minors.front() == builder_.pythons.own.minor)
            return Built{.minor = builder_.pythons.own.minor};
        return builder_.build(declaration);
    }

    /// The head's requirements that the base has not, and that its environment does not happen to meet.
    [[nodiscard]] Result<std::vector<Requirement>> additions(const Declaration& base, const Declaration& head,
                                                             const Built& built) const {
        const std::vector<Requirement> added = new_requirements(base, head, built.minor);
        const Texts texts(std::from_range, added | std::views::transform(&Requirement::text));
        return reader_.read(texts, built.versions).transform([&](const auto& judged) {
            std::vector<Requirement> unmet;
            for (const auto& [each, verdict] : std::views::zip(added, judged)) {
                if (!verdict || !verdict->met || !each.extras.empty()) unmet.push_back(each);
            }
            return unmet;
        });
    }

    /// Adds to `declared` what has consent, and returns whether there was any.
    Result<bool> take_additions(Declaration& declared, const Built& built, Report& report) const {
        const auto head = declaration_of(workspace_.head);
        const auto added =
            head.and_then([&](const Declaration& one) { return additions(declared, one, built); });
        if (!added) return std::unexpected(added.error());
        for (const std::string& line : head->refused) {
            if (!std::ranges::contains(declared.refused, line)) declared.refused.push_back(line);
        }
        const DependencyConsent& consent = request_.settings.new_dependencies;
        Texts waiting;
        Texts taken;
        for (const Requirement& each : *added) {
            report.environment.added.push_back(each.text());
            const bool allowed = consent.all || std::ranges::contains(consent.requirements, each.text());
            (allowed ? taken : waiting).push_back(each.text());
            if (!allowed) continue;
            std::erase_if(declared.requirements, [&](const Requirement& old) {
                return old.name == each.name &&
                       !std::ranges::contains(head->requirements, old.text(), &Requirement::text);
            });
            declared.requirements.push_back(each);
            declared.locked.erase(each.name);
        }
        if (!waiting.empty()) report.not_checked.push_back({"", naming("env.added-waiting", waiting)});
        if (!taken.empty()) report.environment.remarks.push_back(naming("env.added", taken));
        return !taken.empty();
    }

    const Request& request_;
    const Host& host_;
    const Workspace& workspace_;
    const Builder& builder_;
    Cache cache_;
    RequirementReader reader_;
    Texts paths_;
};

}  // namespace

Result<Declaration> declaration_in_checkout(const Settings& settings, const Host& host) {
    return open_workspace({.mode = Mode::Audit}, host, {}).and_then([&](const Workspace& workspace) {
        return find_pythons(host).and_then([&](const Pythons& pythons) {
            return declared_in(workspace.head, paths_in(workspace), settings, host, pythons, {});
        });
    });
}

void name_additions(const Request& request, const Host& host, const Workspace& workspace, Report& report,
                    const std::stop_token& stop) {
    const Texts paths = paths_in(workspace);
    if (!is_automatic(request, host) || request.mode == Mode::Audit ||
        std::ranges::none_of(paths, may_declare))
        return;
    const auto declared = [&](const Snapshot& files) {
        return find_pythons(host).and_then([&](const Pythons& pythons) {
            return declared_in(files, paths, request.settings, host, pythons, stop);
        });
    };
    const auto base = declared(workspace.base);
    const auto head = declared(workspace.head);
    // With nothing to run, a declaration that cannot be read leaves nothing unchecked.
    if (!base || !head) return;
    Texts& added = report.environment.added;
    added.assign_range(new_requirements(*base, *head, base->minors.front()) |
                       std::views::transform(&Requirement::text));
    if (!added.empty()) report.environment.remarks.push_back(naming("env.added-unused", added));
    Texts refused = head->refused;
    std::erase_if(refused,
                  [&](const std::string& line) { return std::ranges::contains(base->refused, line); });
    if (!refused.empty()) report.environment.remarks.push_back(naming("env.refused", refused));
}

Result<Host> with_environment(const Request& request, const Host& host, const Workspace& workspace,
                              Report& report, const std::stop_token& stop,
                              const std::function<void(const Message&)>& progress) {
    if (!is_automatic(request, host)) return host;
    const auto source = package_source_of(host.packages);
    if (!source) return fail(Failure::Kind::User, "env.no-packages");
    if (source == PackageSource::Wheels && disk::children(host.packages).empty())
        return fail(Failure::Kind::User, "env.no-wheels");
    return find_pythons(host).and_then([&](const Pythons& pythons) -> Result<Host> {
        const Builder builder{host.packages, pythons, Cache(host).shared(), stop, progress};
        const auto python = Provision(request, host, workspace, builder).provide(report);
        if (!python && python.error().kind == Failure::Kind::Cancelled)
            return std::unexpected(python.error());
        if (!python) report.not_checked.push_back({"", python.error().message});
        Host result = host;
        result.python = python.value_or("");
        return result;
    });
}

}  // namespace docent::checks::environments
