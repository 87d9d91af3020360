// Copies and checks whole database files. Each error is SQLite's own reason.
#pragma once

#include <expected>
#include <filesystem>
#include <string>

namespace docent::storage {

/// Writes one snapshot of `from` into `to`, which is missing or empty. Others may be writing `from`.
[[nodiscard]] std::expected<void, std::string> copy_database(const std::filesystem::path& from,
                                                             const std::filesystem::path& to);

/// Whether the file is a database of docent's, of any version, and undamaged. Reads all of it.
[[nodiscard]] std::expected<void, std::string> verify_database(const std::filesystem::path& file);

}  // namespace docent::storage
