#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "service/campaign/markdown/sections.hpp"
#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/notation/sign_ups.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/reports/roster.hpp"
#include "service/campaign/tasks/claims.hpp"
#include "service/campaign/tasks/pulls.hpp"
#include "tests/service/campaign/samples.hpp"

namespace docent::campaign {
namespace {

using namespace samples;
using storage::PullStage;
using Pieces = std::vector<std::string>;

/// With a fixed seed, so that a run can be repeated.
void holds(const std::function<void()>& property) {
    const rc::detail::TestParams parameters{.seed = 4, .maxSuccess = 150};
    rc::detail::TestListenerAdapter quiet;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, quiet);
    std::ostringstream account;
    rc::detail::printResultMessage(result, account);
    CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), account.str());
}

int below(std::size_t limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(limit)));
}

template <typename Items>
typename Items::value_type one_of(const Items& items) {
    return items[below(items.size())];
}

std::string some_of(const Pieces& pieces, int most) {
    std::string text;
    for (int count = below(most + 1); count > 0; --count) text += one_of(pieces);
    return text;
}

/// A table in any style, as untidy as people leave them.
std::string any_board() {
    const Pieces emoji{"", "🔵", "🙋", "🚧", "🟢", "🟡", "✅"};
    const Pieces badges{"", R"( <img src="https://img.shields.io/badge/状态-提交RFC-F1C40F" />)",
                        R"( <img src="https://img.shields.io/badge/状态-部分完成-FFC0CB" />)",
                        R"( <img src="https://img.shields.io/badge/状态-完成任务-9B59B6" />)"};
    const Pieces pulls{"#1 ", "example/repo#2<br/>", "https://github.com/example/docs/pull/3, ",
                       "[#4](https://github.com/Example/repo/pull/4) ", "~~#5~~ "};
    const int style = below(3);
    const auto line_end = one_of(Pieces{"\n", "\r\n"});
    auto body = (style == 2 ? "|序号|标题|队伍名称/状态/PR|" : "|序号|文件|认领人|PR|") + line_end +
                "|-|:-:|-|" + line_end;
    for (int row = below(6); row > 0; --row) {
        const auto mark = [&] { return style == 0 ? one_of(emoji) : ""; };
        body +=
            fmt::format("|{}{}{}{} | `a.py`{} | ", some_of({" "}, 2), mark(), one_of(Pieces{"", "A-", "~~"}),
                        below(9), style == 1 ? some_of({" ✅(2023/8/1)"}, 1) : "");
        for (int name = below(3); name > 0; --name) {
            body += mark() + one_of(Pieces{"@a", "@B", "@c-d"}) +
                    (style == 2 ? one_of(badges) + " " + some_of(pulls, 2) : "") +
                    one_of(Pieces{" ", "<br>", "、"});
        }
        body += (style == 2 ? "|" : "| " + some_of(pulls, 2) + "|") + line_end;
    }
    return body;
}

std::string any_text() {
    const Pieces pieces{"[",
                        "]",
                        "【报名】",
                        "No.",
                        "task ",
                        "A-",
                        "1",
                        "99999999999",
                        "-",
                        "~",
                        "~~",
                        "/",
                        ",",
                        "|",
                        "\n",
                        "\r\n",
                        "`",
                        "```",
                        "<!--",
                        "-->",
                        "@a",
                        "✅",
                        "#",
                        " ",
                        "2024.08.10",
                        "周报",
                        "- [x] ",
                        "/claim ",
                        "放弃",
                        "\xE6",
                        "|序号|认领人|\n|-|-|\n",
                        "排名不分先后"};
    return some_of(pieces, 40) + *rc::gen::arbitrary<std::string>();
}

TEST_CASE("reading then writing an unchanged board gives the same bytes") {
    for (const auto* name : kBoards) CHECK(written(board(name), adopted(board(name))) == board(name));
    holds([] {
        const auto body = any_board();
        RC_ASSERT(write_rows(body, read_board(body), kPlace) == body);
        RC_ASSERT(written(body, adopted(body)) == body);
    });
}

TEST_CASE("what is written on a board reads back the same, and writing it again changes nothing") {
    holds([] {
        const auto body = board(one_of(kBoards));
        auto ledger = adopted(body);
        auto text = body;
        for (int step = 0; step < 4; ++step) {
            const auto id = one_of(ledger.standing())->id;
            const auto login = one_of(Pieces{"user-a", "user-c", "user-n"});
            const int action = below(3);
            if (action == 0) claim(ledger, {.exclusive = false}, id, person(login));
            if (action == 1) release(ledger, id, person(login));
            if (action == 2)
                link_pull(ledger,
                          pull(step + 1, login, id, one_of(std::array{PullStage::Open, PullStage::Merged})));
            text = written(text, ledger);
        }
        RC_ASSERT(written(text, ledger) == text);
        for (const auto& row : read_board(text)) {
            if (row.struck) continue;
            const auto* task = ledger.find(row.id);
            RC_ASSERT(row.claimants.size() == task->claimants().size());
            RC_ASSERT(row.pulls.size() == task->listed_pulls().size());
            RC_ASSERT((row.status == TaskStatus::Done) == (task->status() == TaskStatus::Done));
        }
    });
}

// A job reads the pull request again, so a late or repeated event sees some later state of it, and the job
// that runs last sees the final one.
TEST_CASE("any order and repetition of one pull request's events ends in the same state") {
    const auto start = adopted(board("autotable_lettered"));
    holds([&] {
        const int number = one_of(std::array{7, 102, 103});
        std::vector<storage::CampaignPull> states;
        for (int count = 1 + below(5); count > 0; --count) {
            states.push_back(pull(number, "user-c", one_of(Pieces{"A-1", "A-3", "A-4", "A-5", "Z-9"}),
                                  one_of(std::array{PullStage::Open, PullStage::Approved, PullStage::Closed,
                                                    PullStage::Merged})));
            states.back().partial = below(3) == 0;
        }
        for (auto& state : std::span(states).first(states.size() - 1)) {
            if (state.state == PullStage::Merged) state.state = PullStage::Closed;
        }
        auto calm = start;
        for (const auto& state : states) link_pull(calm, state);
        auto shuffled = start;
        for (int count = below(10); count > 0; --count) link_pull(shuffled, one_of(states));
        link_pull(shuffled, states.back());
        for (const auto* task : calm.standing()) RC_ASSERT(*task == *shuffled.find(task->id));
    });
}

TEST_CASE("no text crashes a parser, and an unchanged roster or table keeps its bytes") {
    const std::vector<config::Campaign> campaigns{{.markers = {"["}}};
    holds([&] {
        const auto text = any_text();
        RC_ASSERT(read_title("[" + text, campaigns).tasks.ids.size() <= kMaxIds);
        RC_ASSERT(read_sign_ups(text).size() <= kMaxSignUps + 2);
        const auto days = read_report_name(text).days;
        if (days) RC_ASSERT(days->first <= days->last);
        RC_ASSERT(section_of(text, "a").value_or("").size() <= text.size());
        RC_ASSERT(write_roster(text, read_roster(text)) == text);
        RC_ASSERT(write_rows(text, read_board(text), kPlace) == text);
        RC_ASSERT(read_board(write_totals(text, text)).size() == read_board(text).size());
    });
}

}  // namespace
}  // namespace docent::campaign
