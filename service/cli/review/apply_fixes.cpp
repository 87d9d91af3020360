#include "service/cli/review/apply_fixes.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "checks/python/syntax/text.hpp"
#include "checks/system/disk/files.hpp"

namespace docent::cli {

namespace {

namespace fs = std::filesystem;
using checks::Failure;

checks::Result<std::string> fixed_bytes(const fs::path& file, const std::set<checks::Edit>& edits) {
    const auto text = checks::Text::decode(checks::disk::read_file(file).value_or(""));
    const auto still_fits = [&](const checks::Edit& edit) {
        return text->slice(checks::whole_lines(edit.lines)) == edit.original;
    };
    if (!text || fs::is_symlink(file) || !std::ranges::all_of(edits, still_fits)) {
        return checks::fail(Failure::Kind::User, "cli.fix_stale", {{"path", edits.begin()->path}});
    }
    return text->encode_with({std::from_range, edits});
}

}  // namespace

checks::Result<void> replace_file(const fs::path& file, const std::string& bytes) {
    const fs::path draft = file.native() + ".docent-fix";
    std::ofstream out(draft, std::ios::binary | std::ios::noreplace);
    const bool created = out.is_open();
    out << bytes;
    out.close();
    std::error_code error(out ? 0 : errno, std::generic_category());
    if (!error) fs::permissions(draft, fs::status(file).permissions(), error);
    if (!error) fs::rename(draft, file, error);
    if (!error) return {};
    std::error_code ignored;
    if (created) fs::remove(draft, ignored);
    return checks::fail(Failure::Kind::User, "cli.fix_unwritable",
                        {{"path", file}, {"error", error.message()}});
}

checks::Result<int> apply_fixes(const checks::Report& report, const fs::path& top) {
    int fixed = 0;
    std::map<std::string, std::set<checks::Edit>> edits;
    for (const checks::Finding& finding : report.findings) {
        if (!finding.fix) continue;
        ++fixed;
        edits[finding.path].insert_range(finding.fix->edits);
    }
    std::map<fs::path, std::string> files;
    for (const auto& [path, its_edits] : edits) {
        auto bytes = fixed_bytes(top / path, its_edits);
        if (!bytes) return std::unexpected(bytes.error());
        files[top / path] = *std::move(bytes);
    }
    for (const auto& [file, bytes] : files) {
        if (const auto written = replace_file(file, bytes); !written) return std::unexpected(written.error());
    }
    return fixed;
}

}  // namespace docent::cli
