// One version of a repository's files.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checks/system/sandbox/sandbox.hpp"

namespace docent::checks {

/// Where every sandbox sees the repository.
inline constexpr std::string_view kRepositoryMount = "/repo";

/// Immutable, cheap to copy and thread-safe. Paths are relative to the repository, with `/`.
class Snapshot {
public:
    struct State;
    explicit Snapshot(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    /// A regular file's bytes. Nothing for a missing file, or a link that leaves the tree.
    [[nodiscard]] std::optional<std::string> read(std::string_view path) const;
    [[nodiscard]] bool is_file(std::string_view path) const;
    [[nodiscard]] bool is_directory(std::string_view path) const;
    /// The names in one folder, sorted; "" is the top.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const;

    /// A scratch copy in which these files have these bytes.
    [[nodiscard]] Result<Snapshot> with(const std::map<std::string, std::string>& files) const;
    /// Shows it read-only at kRepositoryMount. A file keeps its mtime for as long as it keeps its bytes,
    /// and other bytes have another mtime, so that mypy's cache and bytecode can be trusted.
    /// Never append a path to a layer: the path may be a link to any folder of this machine.
    [[nodiscard]] std::vector<sandbox::Mount> mounts() const;
    /// Equal only for equal contents. For a commit it is the id of its tree.
    [[nodiscard]] const std::string& id() const;

private:
    std::shared_ptr<const State> state_;
};

}  // namespace docent::checks
