// No issue crashes the readers or writers of boards and rosters, and an unchanged one keeps its bytes.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "service/campaign/board/board.hpp"
#include "service/campaign/reports/roster.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace docent::campaign;
    const BoardPlace place{.web_url = "https://github.com", .repository = "example/repo"};
    const std::string text(reinterpret_cast<const char*>(data), size);
    if (write_roster(text, read_roster(text)) != text) std::abort();
    for (const auto* header :
         {"", "|序号|文件|认领人|PR|\n|-|-|-|-|\n|", "|序号|队伍名称/状态/PR|完成队伍|\n|-|-|-|\n|"}) {
        const auto body = header + text;
        auto rows = read_board(body);
        if (write_rows(body, rows, place) != body) std::abort();
        for (auto& row : rows) {
            const auto status = row.status == TaskStatus::Done ? TaskStatus::Claimed : TaskStatus::Done;
            row = {.id = row.id, .status = status, .claimants = {{"a", status}}, .pulls = {{"", 1, "a"}}};
        }
        if (write_totals(write_rows(body, rows, place), body).empty() && !body.empty()) std::abort();
    }
    return 0;
}
