#include "storage/connection.hpp"

#include <sqlite3.h>

#include "storage/database.hpp"

namespace docent::storage {
namespace {

constexpr int kBusyTimeoutMs = 5000;
/// Queries built from filters could otherwise grow the cache without end.
constexpr std::size_t kMaxPrepared = 500;

template <typename Action>
auto rethrowing(Action action) {
    try {
        return action();
    } catch (const SQLite::Exception& error) {
        throw Error(error.what());
    }
}

void bind(SQLite::Statement& statement, int index, const Parameter& parameter) {
    if (const auto* text = std::get_if<std::string_view>(&parameter.value)) {
        statement.bind(index, std::string(*text));
    } else if (const auto* whole = std::get_if<std::int64_t>(&parameter.value)) {
        statement.bind(index, *whole);
    } else if (const auto* real = std::get_if<double>(&parameter.value)) {
        statement.bind(index, *real);
    }
}

Cell cell_of(const SQLite::Column& column) {
    if (column.isNull()) {
        return Cell({});
    }
    if (column.isInteger()) {
        return Cell(column.getInt64());
    }
    return column.isFloat() ? Cell(column.getDouble()) : Cell(column.getString());
}

std::vector<Row> all_rows(SQLite::Statement& statement) {
    std::vector<Row> rows;
    while (statement.executeStep()) {
        Row& row = rows.emplace_back();
        row.reserve(statement.getColumnCount());
        for (int column = 0; column < statement.getColumnCount(); ++column) {
            row.push_back(cell_of(statement.getColumn(column)));
        }
    }
    return rows;
}

void release(SQLite::Statement* statement) {
    statement->tryReset();
    statement->clearBindings();
}

}  // namespace

Connection::Connection(const std::filesystem::path& file)
    : database_(rethrowing([&] {
          return SQLite::Database(file.string(),
                                  SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX,
                                  kBusyTimeoutMs);
      })) {
    // Otherwise SQLite plans a statement anew whenever its parameters are bound.
    sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_ENABLE_QPSG, 1, nullptr);
    run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 67108864;");
}

std::vector<Row> Connection::run(std::string_view sql, std::initializer_list<Parameter> parameters) {
    return rethrowing([&] {
        const std::unique_ptr<SQLite::Statement, decltype(&release)> statement(&prepared(sql), release);
        int index = 0;
        for (const Parameter& parameter : parameters) {
            bind(*statement, ++index, parameter);
        }
        return all_rows(*statement);
    });
}

void Connection::run_script(const std::string& sql) {
    rethrowing([&] { database_.exec(sql); });
}

void Connection::roll_back() noexcept {
    database_.tryExec("ROLLBACK");
}

SQLite::Statement& Connection::prepared(std::string_view sql) {
    if (const auto found = statements_.find(sql); found != statements_.end()) {
        return found->second;
    }
    if (statements_.size() >= kMaxPrepared) {
        statements_.clear();
    }
    return statements_.try_emplace(std::string(sql), database_, std::string(sql)).first->second;
}

}  // namespace docent::storage
