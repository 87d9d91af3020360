// Pull requests that touch every example of networkx's graph.py.
#include <atomic>
#include <thread>

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "checks/system/process/process.hpp"
#include "tests/bench/local_project.hpp"
#include "tests/bench/rows.hpp"
#include "tests/support/results.hpp"

namespace docent::bench {

namespace {

namespace fs = std::filesystem;

constexpr const char* kModule = "networkx/classes/graph.py";
constexpr const char* kSetup = "import networkx as nx";
constexpr int kRounds = 7;

std::string python() {
    return baselines_dir() / "python/bin/python";
}

class Networkx {
public:
    Networkx() : project_({"--python", python()}) {
        const std::string installed = run({"-c", "import networkx; print(networkx.__path__[0], end='')"});
        fs::copy(installed, repository().path() / "networkx", fs::copy_options::recursive);
        repository().commit(
            {{".gitignore", "__pycache__\n.mypy_cache\nsnippets\n"},
             {".github/docent.yml",
              fmt::format("examples: {{setup: {}}}\nrules: {{enable: [example-fails-mypy]}}\n", kSetup)}});
        repository().git({"switch", "--quiet", "--create", "topic"});
        source_ = testing::read_file(repository().path() / kModule);
        push();
        review();
    }

    [[nodiscard]] const testing::GitRepository& repository() const { return project_.repository; }

    /// Commits a new statement at the top of each run of prompts, so that every example must run.
    std::string push() {
        static const RE2 kOpening(R"(([-\n]\n)( +)>>> )");
        std::string text = source_;
        RE2::GlobalReplace(&text, kOpening, fmt::format(R"(\1\2>>> round_{} = 0{}\2>>> )", ++round_, '\n'));
        return repository().commit({{kModule, text}});
    }

    /// Returns its time, having made sure that every example ran.
    double review(const std::string& head = "HEAD") {
        nlohmann::json report;
        const double taken = seconds([&] { report = project_.review(head); });
        require(report["examples"]["passed"].get<std::size_t>() >= examples().size(),
                report["examples"].dump());
        return taken;
    }

    /// Each example's statements, by the name that xdoctest gives it.
    [[nodiscard]] std::map<std::string, std::string> examples() const {
        static const RE2 kDefinition(R"((?:class|    def) (\w+).*)");
        static const RE2 kPrompted(R"( +(?:>>>|\.\.\.) (.*))");
        std::map<std::string, std::string> found;
        std::string owner;
        std::string name;
        const std::string text = testing::read_file(repository().path() / kModule);
        for (const std::string_view line : absl::StrSplit(text, '\n')) {
            if (std::string word; RE2::FullMatch(line, kDefinition, &word)) {
                if (line.starts_with("class")) owner = word;
                name = line.starts_with("class") ? owner : owner + "." + word;
            } else if (RE2::FullMatch(line, kPrompted, &word)) {
                found.try_emplace(name, std::string(kSetup) + "\n").first->second += word + "\n";
            }
        }
        return found;
    }

    void xdoctest(const std::string& name) const {
        require(run({"-m", "xdoctest", kModule, name, "--global-exec", kSetup}).contains(" passed in "),
                "xdoctest failed");
    }

    void mypy(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"-m", "mypy"});
        require(run(arguments).contains(" source file"), "mypy failed");
    }

private:
    [[nodiscard]] std::string run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), python());
        return testing::must(checks::process::run({.argv = arguments, .directory = repository().path()})).out;
    }

    LocalProject project_;
    std::string source_;
    int round_ = 0;
};

void on_every_core(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> pool(std::thread::hardware_concurrency());
    for (auto& worker : pool) {
        worker = std::async(std::launch::async, [&] {
            for (std::size_t at = next++; at < count; at = next++) work(at);
        });
    }
    for (auto& worker : pool) worker.get();
}

double by_hand(const Networkx& project) {
    for (const auto& [name, code] : project.examples()) {
        testing::write_file(
            project.repository().path() / "snippets" / (absl::StrReplaceAll(name, {{".", "_"}}) + ".py"),
            code);
    }
    return seconds([&] {
        project.xdoctest("all");
        project.mypy({kModule});
        project.mypy({"snippets"});
    });
}

/// A process for each example, one after another, and then a mypy run for each, one on every core.
double per_example(const Networkx& project) {
    const std::vector<std::pair<std::string, std::string>> examples(std::from_range, project.examples());
    return seconds([&] {
        for (const auto& [name, code] : examples) project.xdoctest(name);
        on_every_core(examples.size(), [&](std::size_t at) { project.mypy({"-c", examples[at].second}); });
    });
}

}  // namespace

Figures review_speed() {
    Networkx project;
    by_hand(project);
    const auto review = [&] {
        project.push();
        return project.review();
    };
    const auto [ours, theirs] = in_turns(kRounds, review, [&] { return by_hand(project); });
    const std::string what = fmt::format("Warm review of {} examples, beside ", project.examples().size());
    return {{what + "a process and a mypy run for each", "s", ours, per_example(project), at_most(1 / 15.0)},
            {what + "xdoctest and mypy by hand", "s", ours, theirs, at_most(1 / 1.25)}};
}

Figures large_throughput() {
    Networkx project;
    std::vector<std::string> heads(30);
    for (std::string& head : heads) head = project.push();
    const double taken =
        seconds([&] { on_every_core(heads.size(), [&](std::size_t at) { project.review(heads[at]); }); });
    return {{"Reviews of all the examples in graph.py, one on every core", "an hour",
             static_cast<double>(heads.size()) / taken * 3600}};
}

}  // namespace docent::bench
