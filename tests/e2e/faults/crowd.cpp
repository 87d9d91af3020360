#include "tests/e2e/faults/crowd.hpp"

#include <fmt/format.h>

#include "tests/e2e/support/samples.hpp"

namespace docent::testing {
namespace {

constexpr int kPeople = 40;
/// People compete for the first tasks by comment. Each later one is for the pull request of its number.
constexpr int kContestedTasks = 12;
constexpr int kTasks = 150;

/// With no type checker, since filling its cache again after each kill would take most of the time.
constexpr const char* kConfig =
    "typing: {checker: none}\n"
    "campaigns: [{id: typing, markers: ['[Typing]'], issue: 1, labels: [typing]}]\n"
    "turn_labels: {author: waiting, reviewer: ready, approved: approved}\n";

std::string board_text() {
    std::string text = "| 序号 | 文件 | 认领人 | PR 链接 |\n| --- | --- | --- | --- |\n";
    for (int task = 1; task <= kTasks; ++task)
        text += fmt::format("| 🔵A-{0} | `task_{0}.py` |  |  |\n", task);
    return text;
}

}  // namespace

Crowd::Crowd(FakeGitHub& github, std::string_view repository, unsigned seed, std::size_t pulls_with_code)
    : random_(seed),
      pulls_with_code_(pulls_with_code),
      repo_(github.create_repository(repository, {{".github/docent.yml", kConfig}})),
      board_(repo_.open_issue("maintainer", "Annotate everything", board_text())) {}

void Crowd::play_round(int deliveries) {
    known_pulls_ = pulls_.size();
    talk();
    for (int steps = 0; steps < deliveries; ++steps) step();
}

/// Opens two flawed pull requests in one round. In the next, one is fixed and the other dismissed.
void Crowd::talk() {
    if (flawed_.empty()) {
        for (const char* name : {"fixed", "dismissed"}) {
            pulls_.push_back({.number = threads() + 1, .author = someone(), .talked_about = true});
            flawed_.push_back(repo_.open_pull(pulls_.back().author, "Add a function",
                                              {{fmt::format("{}_{}.py", name, threads()), doubling("13")}}));
        }
        return;
    }
    const Thread fixed = repo_.thread(flawed_.front());
    queued_.push_back(repo_.enqueue(flawed_.front()));
    repo_.reply(fixed.line_comments.at(0).id, fixed.author, "/fix");
    repo_.review(flawed_.back(), "maintainer", "commented", "/explain wrong-output",
                 {{repo_.thread(flawed_.back()).line_comments.at(0).id, "/dismiss as intended"}});
    flawed_.clear();
}

void Crowd::step() {
    const int choice = below(10);
    if (choice < 4) {
        sign_up();
    } else if (choice == 4 || pulls_.size() < 3) {
        open_pull();
    } else {
        change(pulls_[below(pulls_.size())]);
    }
}

void Crowd::open_pull() {
    Pull pull{.number = threads() + 1, .author = someone(), .title = "Improve a thing"};
    if (below(3) > 0) pull.title = fmt::format("[Typing][A-{}] Annotate", kContestedTasks + pull.number);
    pull.has_code = pulls_.size() < pulls_with_code_ && pulls_.size() % 3 != 2;
    repo_.open_pull(pull.author, pull.title, version_of(pull), fmt::format("For #{}", board_));
    pulls_.push_back(pull);
}

void Crowd::change(Pull& pull) {
    // docent leaves alone the commands that are older than the first event it got for their thread.
    const bool known = pull.number <= board_ + static_cast<int>(known_pulls_);
    const int choice = below(10);
    if (pull.merged || pull.talked_about || choice == 0) {
        repo_.comment(pull.number, someone(), known ? "/help" : "Thanks!");
    } else if (!pull.open) {
        repo_.reopen(pull.number);
        pull.open = true;
    } else if (choice <= 3) {
        repo_.push(pull.number, version_of(pull));
    } else if (choice == 4) {
        repo_.force_push(pull.number, version_of(pull));
    } else if (choice == 5) {
        repo_.edit_title(pull.number, pull.author, pull.title += " more");
    } else if (choice <= 7 || !known) {
        repo_.review(pull.number, "maintainer", choice == 6 ? "changes_requested" : "approved");
    } else {
        pull.open = false;
        pull.merged = choice == 9;
        pull.merged ? repo_.merge(pull.number) : repo_.close(pull.number);
    }
}

void Crowd::sign_up() {
    const int task = 1 + below(kContestedTasks);
    // Few enough want each task that some give up one they hold. They open no pull request, since
    // docent's answer to a first claim depends on whether it has heard of one yet.
    const std::string person = fmt::format("claimant-{}", task * 3 + below(3));
    const std::vector<std::string> phrases{"/claim A-", "【报名】：A-", "/unclaim A-",
                                           "I am thinking about A-"};
    repo_.comment(board_, person, phrases[below(phrases.size())] + std::to_string(task));
}

Files Crowd::version_of(const Pull& pull) {
    const int task = kContestedTasks + pull.number;
    const std::string output = std::to_string(12 + below(3));
    if (!pull.has_code) return {{fmt::format("task_{}.md", task), output}};
    return {{fmt::format("task_{}.py", task), doubling(output)}};
}

std::string Crowd::someone() {
    return fmt::format("user-{}", below(kPeople));
}

}  // namespace docent::testing
