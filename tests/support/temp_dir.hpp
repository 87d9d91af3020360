// A folder that lasts as long as one test.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace docent::testing {

class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
        return path_ / name;
    }

private:
    std::filesystem::path path_;
};

/// Creates the file's folders too.
void write_file(const std::filesystem::path& path, std::string_view bytes);
/// Throws if the file cannot be opened.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

}  // namespace docent::testing
