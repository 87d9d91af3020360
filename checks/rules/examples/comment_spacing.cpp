// comment-spacing: a comment with no space after its hash.
#include <re2/re2.h>

#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {
namespace {

void check_comment_spacing(const Example& example, Remarks& remarks) {
    static const RE2 cramped(R"(^#[\pL\pN_(\['"])");
    for (std::size_t index = 0; index < example.block.text.size(); ++index) {
        const examples::Line& line = example.block.text[index];
        if (!RE2::PartialMatch(line.comment_text(), cramped)) continue;
        remarks.push_back(example.remark(index, index + 1, {"comment_spacing.no_space"}));
        const Position after_hash = line.at(*line.comment + 1);
        if (line.verbatim) remarks.back().proposal = Proposal{{{{after_hash, after_hash}, " "}}};
    }
}

}  // namespace

Rule comment_spacing() {
    return {.name = "comment-spacing", .check = on_edited<check_comment_spacing>};
}

}  // namespace docent::checks::rules
