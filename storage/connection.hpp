// One SQLite connection with its prepared statements. For use inside storage/ only.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "storage/value.hpp"

namespace docent::storage {

/// For one thread at a time. Every failure is thrown as storage::Error.
class Connection {
public:
    explicit Connection(const std::filesystem::path& file);

    std::vector<Row> run(std::string_view sql, std::initializer_list<Parameter> parameters = {});
    /// Several statements, whose rows are dropped.
    void run_script(const std::string& sql);
    /// Does nothing if SQLite already rolled back, as it does on a full disk.
    void roll_back() noexcept;

    [[nodiscard]] int changes() const { return database_.getChanges(); }
    [[nodiscard]] int total_changes() const { return database_.getTotalChanges(); }

private:
    SQLite::Statement& prepared(std::string_view sql);

    SQLite::Database database_;
    std::map<std::string, SQLite::Statement, std::less<>> statements_;
};

}  // namespace docent::storage
