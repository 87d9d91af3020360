// Pull requests that touch every example of networkx's graph.py.
#include <atomic>
#include <thread>

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "checks/system/process/process.hpp"
#include "tests/bench/local_project.hpp"
#include "tests/bench/rows.hpp"
#include "tests/bench/served_project.hpp"
#include "tests/support/results.hpp"

namespace docent::bench {

namespace {

namespace fs = std::filesystem;

constexpr const char* kModule = "networkx/classes/graph.py";
constexpr const char* kSetup = "import networkx as nx";
constexpr const char* kMethod = "\n    def ";
constexpr int kRounds = 7;
constexpr int kWrongOutputs = 20;

std::string python() {
    return baselines_dir() / "python/bin/python";
}

class Networkx {
public:
    explicit Networkx(std::string_view dialect = "auto") : project_({"--python", python()}) {
        const std::string installed = run({"-c", "import networkx; print(networkx.__path__[0], end='')"});
        fs::copy(installed, repository().path() / "networkx", fs::copy_options::recursive);
        repository().commit(
            {{".gitignore", "__pycache__\n.mypy_cache\nsnippets\n"},
             {".github/docent.yml",
              fmt::format("examples: {{setup: {}, dialect: {}}}\nrules: {{enable: [example-fails-mypy]}}\n",
                          kSetup, dialect)}});
        repository().git({"switch", "--quiet", "--create", "topic"});
        source_ = testing::read_file(repository().path() / kModule);
        push();
        review();
    }

    [[nodiscard]] const testing::GitRepository& repository() const { return project_.repository; }

    /// Commits a new statement at the top of each run of prompts, so that no stored report can answer.
    /// In `wrong_outputs` docstrings, a digit or a truth value that is shown becomes 9. `addition` is put
    /// first in the first example.
    std::string push(int wrong_outputs = 0, std::string_view addition = {}) {
        static const RE2 kOpening(R"(([-\n]\n)( +)>>> )");
        static const RE2 kOutput(
            R"((?m)^( +>>> .*\n +(?:[^>. \n"].*?)??)(\d|True|False)(.*\n(?: +>>> | +"""|\n)))");
        std::string text = source_;
        RE2::GlobalReplace(&text, kOpening, fmt::format(R"(\1\2>>> round_{} = 0{}\2>>> )", ++round_, '\n'));
        std::vector<std::string> methods = absl::StrSplit(text, kMethod);
        for (std::string& method : methods) {
            if (wrong_outputs > 0 && RE2::Replace(&method, kOutput, R"(\19\3)")) --wrong_outputs;
        }
        require(wrong_outputs == 0, "too few examples");
        text = absl::StrJoin(methods, kMethod);
        return repository().commit({{kModule, text.insert(text.find(">>> round_") + 4, addition)}});
    }

    /// Returns its time, having made sure that every example ran.
    double review(std::size_t fixes = 0, const std::string& head = "HEAD") {
        nlohmann::json report;
        const double taken = seconds([&] { report = project_.review(head); });
        const auto fixed = std::ranges::count_if(report["findings"], [](const auto& each) {
            return each["rule"] == "wrong-output" && !each["fix"].is_null();
        });
        require(std::cmp_equal(fixed, fixes), report.dump());
        require(report["examples"]["passed"].get<std::size_t>() + fixes >= examples().size(),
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

Figures verified_fixes() {
    const auto figure = [](std::string what, std::string_view dialect, std::string_view addition) -> Figure {
        Networkx project(dialect);
        const auto review_with = [&](int wrong_outputs) {
            return [&, wrong_outputs] {
                project.push(wrong_outputs, addition);
                return project.review(wrong_outputs);
            };
        };
        const auto [flawed, clean] = in_turns(kRounds, review_with(kWrongOutputs), review_with(0));
        return {std::move(what), "s", flawed, clean, at_most(2)};
    };
    return {figure("20 wrong outputs with verified fixes, beside the clean change", "auto", ""),
            figure("The same under xdoctest", "xdoctest", ""),
            figure("The same if one may follow the order of a set", "auto",
                   "sides = sorted({'left', 'right'}); ")};
}

Figures large_throughput() {
    Networkx project;
    std::vector<std::string> heads(30);
    for (std::string& head : heads) head = project.push();
    const double taken =
        seconds([&] { on_every_core(heads.size(), [&](std::size_t at) { project.review(0, heads[at]); }); });
    return {{"Reviews of all the examples in graph.py, one on every core", "an hour",
             static_cast<double>(heads.size()) / taken * 3600}};
}

Figures served_pushes() {
    Networkx source;
    testing::Files files;
    const std::string paths = source.repository().git({"ls-files"});
    for (const std::string_view path : absl::StrSplit(paths, '\n', absl::SkipEmpty()))
        files[std::string(path)] = testing::read_file(source.repository().path() / path);
    ServedProject project(files);
    std::vector<double> first;
    std::vector<double> documented;
    std::vector<double> rebased;
    for (int round = 0; round <= kRounds; ++round) {
        source.push();
        const testing::Files change{{kModule, testing::read_file(source.repository().path() / kModule)}};
        int pull = 0;
        first.push_back(
            project.check_seconds([&](auto& repo) { pull = repo.open_pull("author", "Edit", change); }));
        documented.push_back(project.check_seconds(
            [&](auto& repo) { repo.push(pull, {{"README.md", std::to_string(round)}}); }));
        rebased.push_back(project.check_seconds([&](auto& repo) {
            repo.commit({{"doc/guide.rst", std::to_string(round)}});
            repo.force_push(pull, change);
        }));
    }
    first.erase(first.begin());  // It filled the caches.
    return {{"The push in the service, with its fetch", "s", median(documented), median(first), at_most(0.1)},
            {"The rebase in the service, with its fetch", "s", median(rebased), median(first), at_most(0.1)}};
}

Figures idle_pushes() {
    Networkx project;
    const testing::GitRepository& repository = project.repository();
    std::vector<double> first;
    std::vector<double> documented;
    std::vector<double> rebased;
    for (int round = 0; round < kRounds; ++round) {
        project.push();
        first.push_back(project.review());
        repository.commit({{"README.md", std::to_string(round)}});
        documented.push_back(project.review());
        repository.git({"switch", "--quiet", "main"});
        repository.commit({{"doc/guide.rst", std::to_string(round)}});
        repository.git({"rebase", "--quiet", "main", "topic"});
        rebased.push_back(project.review());
    }
    return {
        {"A push with no Python, beside the first review, warm", "s", median(documented), median(first),
         at_most(0.1)},
        {"A rebase onto documentation, beside the same", "s", median(rebased), median(first), at_most(0.1)}};
}

}  // namespace docent::bench
