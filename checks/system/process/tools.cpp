#include "checks/system/process/tools.hpp"

#include <cstdlib>

#include <absl/strings/str_split.h>
#include <unistd.h>

namespace docent::checks::process {

namespace fs = std::filesystem;

namespace {

fs::path locate_tools() {
    std::error_code error;
    fs::path prefix = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
    if (fs::path installed = fs::canonical(prefix / "lib/docent/tools", error); !error) return installed;
    if (fs::exists(prefix / "share/docent", error) && fs::exists(prefix / "conda-meta", error)) return prefix;
    return fs::weakly_canonical(DOCENT_TOOLS_DIR, error);
}

bool is_program(const fs::path& path) {
    std::error_code missing;
    return fs::is_regular_file(path, missing) && ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

const fs::path& tools_dir() {
    static const fs::path folder = locate_tools();
    return folder;
}

fs::path tool(std::string_view name) {
    return tools_dir() / "bin" / name;
}

std::optional<fs::path> find_program(const fs::path& name) {
    if (name.has_parent_path()) {
        return is_program(name) ? std::optional(fs::absolute(name).lexically_normal()) : std::nullopt;
    }
    const char* path = std::getenv("PATH");
    for (const std::string_view folder : absl::StrSplit(path ? path : "", ':', absl::SkipEmpty())) {
        if (is_program(folder / name)) return fs::absolute(folder / name);
    }
    return std::nullopt;
}

}  // namespace docent::checks::process
