// The SQLite file, and the transactions through which everything reads and changes it.
#pragma once

#include <expected>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "storage/clock.hpp"
#include "storage/value.hpp"

namespace docent::storage {

/// Thrown when SQLite fails: a full disk, or a mistake of ours. The transaction is rolled back.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Connection;

/// Functions that only read take it by const reference. Parameters are `?` or `?1`.
class Transaction {
public:
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    /// When the transaction began.
    [[nodiscard]] Time now() const { return now_; }

    /// Returns how many rows changed.
    template <typename... Args>
    int execute(std::string_view sql, const Args&... args) {
        run(sql, {Parameter(args)...});
        return changes();
    }

    /// Also for statements with a RETURNING clause.
    template <typename... Args>
    [[nodiscard]] std::vector<Row> rows(std::string_view sql, const Args&... args) const {
        return run(sql, {Parameter(args)...});
    }

    template <typename... Args>
    [[nodiscard]] std::optional<Row> row(std::string_view sql, const Args&... args) const {
        std::vector<Row> found = rows(sql, args...);
        return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
    }

    /// The first column of the first row, unless there is no row or it is NULL.
    template <typename T, typename... Args>
    [[nodiscard]] std::optional<T> value(std::string_view sql, const Args&... args) const {
        const std::optional<Row> found = row(sql, args...);
        return found ? found->front().template maybe<T>() : std::nullopt;
    }

    /// Every row, as `convert` makes it.
    template <typename Convert, typename... Args>
    [[nodiscard]] auto list(Convert convert, std::string_view sql, const Args&... args) const {
        std::vector<std::invoke_result_t<Convert, const Row&>> items;
        for (const Row& found : rows(sql, args...)) {
            items.push_back(convert(found));
        }
        return items;
    }

private:
    friend class Database;
    Transaction(Connection& connection, Time now) : connection_(connection), now_(now) {}

    // NOLINTNEXTLINE(modernize-use-nodiscard): `execute` has no use for the rows.
    std::vector<Row> run(std::string_view sql, std::initializer_list<Parameter> parameters) const;
    [[nodiscard]] int changes() const;

    Connection& connection_;
    Time now_;
};

struct OpenFailure {
    enum class Kind { Newer, Unusable };
    Kind kind = Kind::Unusable;
    std::string detail;
};

/// Thread-safe. Never call GitHub inside a transaction, and never start one inside another.
class Database {
public:
    /// Creates the file if need be and applies the migrations it lacks. Another process may have it open.
    [[nodiscard]] static std::expected<std::unique_ptr<Database>, OpenFailure> open(
        const std::filesystem::path& file, const Clock& clock);

    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    /// Runs `body(Transaction&)`, commits durably and returns its result. One writer runs at a time.
    template <typename Body>
    auto write(Body&& body) {
        return with_result(Access::Write, body);
    }

    /// Runs `body(const Transaction&)` on one snapshot. Readers wait for nobody.
    template <typename Body>
    auto read(Body&& body) {
        return with_result(Access::Read, body);
    }

    /// `listener` is called after each commit that changed something. It must not use the database.
    void on_commit(std::function<void()> listener);

    [[nodiscard]] const Clock& clock() const { return clock_; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    enum class Access { Read, Write };
    using Work = std::function<void(Transaction&)>;

    Database(std::filesystem::path file, const Clock& clock);

    template <typename Body>
    auto with_result(Access access, Body& body) {
        using Result = std::invoke_result_t<Body&, Transaction&>;
        if constexpr (std::is_void_v<Result>) {
            transact(access, std::ref(body));
        } else {
            std::optional<Result> result;
            transact(access, [&](Transaction& transaction) { result.emplace(body(transaction)); });
            return Result(std::move(*result));
        }
    }

    void transact(Access access, const Work& work);
    void run_between(Connection& connection, std::string_view begin, const Work& work) const;
    [[nodiscard]] std::unique_ptr<Connection> borrow_reader();

    std::filesystem::path file_;
    const Clock& clock_;
    std::function<void()> listener_;
    std::mutex writer_mutex_;
    std::unique_ptr<Connection> writer_;
    std::mutex readers_mutex_;
    std::vector<std::unique_ptr<Connection>> idle_readers_;
};

}  // namespace docent::storage
