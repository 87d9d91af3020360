// Packages from conda-forge, which has its own names for some and no extras.
#include <algorithm>
#include <csignal>
#include <set>

#include <absl/strings/str_replace.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "checks/project/commands/documents.hpp"
#include "checks/project/environments/installer.hpp"
#include "checks/project/layout.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/process/authorities.hpp"

namespace docent::checks::environments {

namespace {

/// Most of these names belong to something else there. `matplotlib` would bring Qt.
const std::map<std::string, std::string>& conda_names() {
    static const std::map<std::string, std::string> kNames{{"annoy", "python-annoy"},
                                                           {"blosc", "python-blosc"},
                                                           {"brotli", "brotli-python"},
                                                           {"build", "python-build"},
                                                           {"docker", "docker-py"},
                                                           {"duckdb", "python-duckdb"},
                                                           {"fastjsonschema", "python-fastjsonschema"},
                                                           {"flatbuffers", "python-flatbuffers"},
                                                           {"graphviz", "python-graphviz"},
                                                           {"igraph", "python-igraph"},
                                                           {"kaleido", "python-kaleido"},
                                                           {"kubernetes", "python-kubernetes"},
                                                           {"lmdb", "python-lmdb"},
                                                           {"matplotlib", "matplotlib-base"},
                                                           {"msgpack", "msgpack-python"},
                                                           {"opencv-python", "py-opencv"},
                                                           {"opencv-python-headless", "py-opencv"},
                                                           {"psycopg2-binary", "psycopg2"},
                                                           {"pyqt5", "pyqt"},
                                                           {"redis", "redis-py"},
                                                           {"tables", "pytables"},
                                                           {"torch", "pytorch"},
                                                           {"tzdata", "python-tzdata"},
                                                           {"valkey", "valkey-py"},
                                                           {"xxhash", "python-xxhash"}};
    return kNames;
}

/// A solution takes seconds. It is explaining a conflict that can go on and on.
constexpr std::chrono::seconds kSolvingEffort{120};

bool excludes_newer(std::string_view limit) {
    return !limit.starts_with('>') && !limit.starts_with('!');
}

class Micromamba final : public Installer {
public:
    explicit Micromamba(const Workshop& workshop) : workshop_(workshop) {}

    [[nodiscard]] Texts names_for(const std::string& name) const override {
        if (const auto known = conda_names().find(name); known != conda_names().end()) return {known->second};
        if (!name.contains('-')) return {name};
        static const RE2 kNamespace("^(backports|jaraco|ruamel|zope)-");
        return {name, absl::StrReplaceAll(name, {{"-", RE2::PartialMatch(name, kNamespace) ? "." : "_"}})};
    }

    [[nodiscard]] bool prefers_locked() const override { return false; }

    [[nodiscard]] Result<std::expected<Solution, Conflict>> solve(
        int minor, const std::vector<Requirement>& requirements, const Versions& /*locked*/) const override {
        Texts all{fmt::format("python=3.{}", minor)};
        Texts capped = all;
        Texts suspects;
        for (const Requirement& each : requirements) {
            // With no version after it, a name that ends in ".conda" would be taken for a file.
            all.push_back(fmt::format("{} {}", each.name,
                                      fmt::join(each.versions.empty() ? Texts{"*"} : each.versions, ",")));
            if (std::ranges::any_of(each.versions, excludes_newer)) {
                capped.push_back(all.back());
                suspects.push_back(each.name);
            }
            if (each.name.ends_with("pyright")) all.emplace_back("nodejs >=20");
        }
        // Most conflicts are among these. The solver explains one in seconds there, and in minutes among
        // many.
        if (capped.size() > 1 && all.size() > capped.size() && !solvable_.contains(capped)) {
            auto answer = solve_for(capped, minor, suspects);
            if (!answer || !*answer) return answer;
            solvable_.insert(capped);
        }
        return solve_for(all, minor, suspects);
    }

    /// Compiling would start the environment's Python, and link scripts are a package's own code.
    [[nodiscard]] Result<std::filesystem::path> install(const Solution& solution,
                                                        const std::filesystem::path& prefix,
                                                        const std::filesystem::path& place) const override {
        disk::write_file(workshop_.scratch / "solved.txt", solution.list);
        return create({"--no-pyc", "--skip-run-link-scripts", "--file=solved.txt", "--prefix", prefix,
                       "--relocate-prefix", place})
            .and_then([&](const Document& answer) -> Result<std::filesystem::path> {
                if (!is_true(value_at(answer, "success"))) return workshop_.failure(said_in(answer));
                return {};
            });
    }

private:
    /// `suspects` are blamed if the solver never finishes.
    [[nodiscard]] Result<std::expected<Solution, Conflict>> solve_for(Texts wanted, int minor,
                                                                      const Texts& suspects) const {
        wanted.insert_range(wanted.begin(), Texts{"--dry-run", "--prefix", workshop_.scratch / "unmade"});
        const auto answer = create(std::move(wanted), kSolvingEffort);
        if (!answer) return std::unexpected(answer.error());
        if (is_true(value_at(*answer, "success"))) return solution_in(*answer, minor);
        if (is_true(value_at(*answer, "killed")))
            return std::expected<Solution, Conflict>(std::unexpect, Conflict{.involved = suspects});
        if (!answer->contains("solver_problems")) return workshop_.failure(said_in(*answer));
        return std::expected<Solution, Conflict>(std::unexpect, conflict_in(said_in(*answer)));
    }

    /// Its "success" and "killed" are set from the exit status.
    [[nodiscard]] Result<Document> create(Texts arguments,
                                          std::optional<std::chrono::seconds> effort = {}) const {
        arguments.insert_range(
            arguments.begin(),
            Texts{"create", "--yes", "--json", "--no-rc", "--override-channels", "--channel=conda-forge",
                  "--repodata-ttl=3600", "--root-prefix", workshop_.downloads / "conda"});
        arguments.push_back("--ssl-verify=" + process::system_ca_file().native());
        for (const auto& [name, mirror] : process::inherited({"CONDA_CHANNEL_ALIAS"}))
            arguments.push_back("--channel-alias=" + mirror);
        // Sandboxes have no GPU, and builds for one are several times as large.
        return workshop_.run("micromamba", std::move(arguments), {{"CONDA_OVERRIDE_CUDA", ""}}, effort)
            .transform([](const process::Outcome& ran) {
                Document answer = Document::parse(ran.out, nullptr, false);
                if (!answer.is_object()) answer = {{"log_history", {{{"message", ran.complaint()}}}}};
                answer["success"] = ran.succeeded();
                answer["killed"] = ran.signal == SIGKILL;
                return answer;
            });
    }

    static std::string said_in(const Document& answer) {
        std::string said;
        for (const Document& entry : value_at(answer, "log_history")) {
            if (value_at(entry, "level") != "warning") said += text_of(value_at(entry, "message")) + "\n";
        }
        return said;
    }

    static Solution solution_in(const Document& answer, int minor) {
        Solution solution{.minor = minor};
        std::set<std::string> lines;
        for (const Document& package : value_at(answer, "actions/LINK")) {
            solution.versions[distribution_name(text_of(value_at(package, "name")))] =
                text_of(value_at(package, "version"));
            lines.insert(
                fmt::format("{}#{}", text_of(value_at(package, "url")), text_of(value_at(package, "md5"))));
        }
        solution.list = fmt::format("@EXPLICIT\n{}\n", fmt::join(lines, "\n"));
        return solution;
    }

    /// The explanation is a tree, with what was asked for at its first level.
    static Conflict conflict_in(std::string_view said) {
        static const RE2 kBranch(R"((?m)^ {0,4}[├└]─ (\S+) (.*)$)");
        Conflict conflict;
        for (std::string name, verdict; RE2::FindAndConsume(&said, kBranch, &name, &verdict);)
            (verdict.contains("does not exist") ? conflict.absent : conflict.involved).push_back(name);
        return conflict;
    }

    const Workshop& workshop_;
    mutable std::set<Texts> solvable_;
};

}  // namespace

std::unique_ptr<Installer> make_micromamba(const Workshop& workshop) {
    return std::make_unique<Micromamba>(workshop);
}

}  // namespace docent::checks::environments
