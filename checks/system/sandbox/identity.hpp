// Decides who starts bubblewrap. Started by root it would keep root's power over files and ignore the
// limit on processes, so root first becomes `nobody`.
#pragma once

#include <filesystem>
#include <vector>

namespace docent::checks::sandbox {

class Identity {
public:
    Identity();

    /// A path by which the sandbox's user will reach `source`, even below a folder only root may enter.
    /// Throws std::system_error if it is missing, or is itself closed to that user.
    [[nodiscard]] std::filesystem::path reach(const std::filesystem::path& source);
    /// Lets the sandbox's user write to a folder and all in it.
    void hand_over(const std::filesystem::path& folder) const;
    /// For process::Command::prepare.
    [[nodiscard]] const char* assume() const;

private:
    struct Shortcut {
        std::filesystem::path source;
        std::filesystem::path place;
        bool folder = true;
    };

    bool root_;
    std::vector<Shortcut> shortcuts_;
};

}  // namespace docent::checks::sandbox
