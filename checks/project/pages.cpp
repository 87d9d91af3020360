#include "checks/project/pages.hpp"

#include <re2/re2.h>

#include "checks/project/path_filter.hpp"

namespace docent::checks {

bool may_show_code(const Snapshot& files, const std::string& path) {
    static const RE2 sign(R"(>>>|test(?:code|setup)|(?i:(?:```|~~~|code(?:-block|-cell)?[:}]+)[ {.]*py))",
                          RE2::Latin1);
    return is_page(path) && RE2::PartialMatch(files.read(path).value_or(""), sign);
}

Result<ModulePtr> load_page(const Snapshot& files, const std::string& path) {
    return read_source(files, path).transform([](Text text) -> ModulePtr {
        return std::make_shared<Module>(std::move(text), std::deque<Node>(1), std::vector<Token>(),
                                        std::nullopt);
    });
}

Result<ChangedFile> load_changed_page(const Change& change, const PathChange& path) {
    const auto head = load_page(change.head->files(), path.path);
    if (!head) return std::unexpected(head.error());
    ChangedFile page{
        .path = path.path, .base_path = path.base_path, .module = {.dotted = path.path}, .head = *head};
    if (is_page(path.base_path))
        page.base = load_page(change.base->files(), path.base_path).value_or(nullptr);
    if (!page.base) return page;
    return diff_lines(page.base->text().str(), page.head->text().str())
        .transform([&](std::vector<Hunk> hunks) {
            page.hunks = std::move(hunks);
            return std::move(page);
        });
}

}  // namespace docent::checks
