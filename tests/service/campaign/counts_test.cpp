#include "service/campaign/board/counts.hpp"

#include <doctest/doctest.h>

#include "service/campaign/tasks/work.hpp"

namespace docent::campaign {
namespace {

const WatchedFiles kFiles{{.path = "other/pkg/a.py", .unannotated = 7, .failing = 0},
                          {.path = "pkg/a.py", .unannotated = 1, .failing = 0},
                          {.path = "pkg/nn/b.py", .unannotated = 2, .failing = 1},
                          {.path = "pkg/nn/c d.py", .unannotated = 3},
                          {.path = "pkg/nn/test_b.py", .in_library = false, .unannotated = 9, .failing = 0}};

const std::string kHeader =
    "| 序号 | 文件 | 未标注 API 数量 | 失败示例数量 | 行数 | 认领人 |\r\n|-|-|-|-|-|-|\r\n";

TEST_CASE("only docent's own counts are rewritten, and only where they are known") {
    const auto counted = [](const std::string& rows) {
        return write_counts(kHeader + rows, [](const Row& row) { return work_in(row, kFiles); })
            .substr(kHeader.size());
    };
    CHECK(counted("|1|pkg/a.py|5|5|5||") == "|1|pkg/a.py|1|0|5||");
    CHECK(counted("|1|pkg/nn/|0|4|5||") == "|1|pkg/nn/|5|4|5||");
    for (const char* row : {"|1|pkg/a.py|about 5|-|5||", "|1|pkg/gone.py|5|5|5||", "|~~1~~|pkg/a.py|5|5|5||"})
        CHECK(counted(row) == row);
}

TEST_CASE("new rows follow the table's style, and are not added twice") {
    const std::string body = kHeader + "|✅A-2|pkg/a.py|0|0|5||\r\n|~~A-1~~|other/|0|0|5||\r\n\r\n完";
    const auto work = [](const std::string& board) {
        return new_work(kFiles, read_board(board), config::Goal::Annotations, {});
    };
    const AddedRows added = add_rows(body, work(body), {"A-4", "B-9"}).value();
    CHECK(added.ids == std::vector<std::string>{"A-5", "A-6", "A-7"});
    CHECK(added.body.ends_with(
        "|5||\r\n| A-5 | `pkg/a.py` | 1 | 0 |  |  |\r\n| A-6 | `pkg/nn/b.py` | 2 | 1 |  |  |\r\n"
        "| A-7 | `pkg/nn/c d.py` | 3 |  |  |  |\r\n\r\n完"));
    CHECK(work(added.body).empty());
    CHECK(!add_rows("| ID | Task | Claimant |\n|-|-|-|\n| 1 | Write a guide | |\n", kFiles, {}));
}

}  // namespace
}  // namespace docent::campaign
