#include "storage/database.hpp"

#include <absl/strings/numbers.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "embedded/migrations.hpp"
#include "storage/connection.hpp"

namespace docent::storage {
namespace {

constexpr std::size_t kMaxIdleReaders = 16;

/// A migration's file is called NNN_name.sql.
int version_of(std::string_view file_name) {
    int version = 0;
    if (!absl::SimpleAtoi(file_name.substr(0, file_name.find('_')), &version)) {
        throw Error(fmt::format("the migration {} has no number", file_name));
    }
    return version;
}

int stored_version(Connection& connection) {
    return connection.run("PRAGMA user_version").front().front();
}

/// It will hold private repositories' text. SQLite gives its other files the same mode.
void create_privately(const std::filesystem::path& file) {
    if (const int made = ::open(file.c_str(), O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR); made >= 0) {
        ::close(made);
    }
}

/// In one transaction, so that a crash leaves the old version whole.
void migrate(Connection& connection) {
    connection.run("BEGIN IMMEDIATE");
    const int stored = stored_version(connection);
    for (const auto& [name, sql] : embedded::migrations()) {
        if (const int version = version_of(name); version > stored) {
            connection.run_script(fmt::format("{}\nPRAGMA user_version = {};", sql, version));
        }
    }
    connection.run("COMMIT");
}

}  // namespace

std::vector<Row> Transaction::run(std::string_view sql, std::initializer_list<Parameter> parameters) const {
    return connection_.run(sql, parameters);
}

int Transaction::changes() const {
    return connection_.changes();
}

std::expected<std::unique_ptr<Database>, OpenFailure> Database::open(const std::filesystem::path& file,
                                                                     const Clock& clock) {
    create_privately(file);
    try {
        std::unique_ptr<Database> database(new Database(file, clock));
        Connection& connection = *database->writer_;
        const int stored = stored_version(connection);
        const int known = version_of(embedded::migrations().rbegin()->first);
        if (stored > known) {
            return std::unexpected(OpenFailure{
                .kind = OpenFailure::Kind::Newer,
                .detail =
                    fmt::format("its schema is version {}, newer than this docent's {}", stored, known)});
        }
        connection.run("PRAGMA journal_mode = WAL");
        if (stored < known) {
            migrate(connection);
        }
        return database;
    } catch (const Error& error) {
        return std::unexpected(OpenFailure{.detail = error.what()});
    }
}

Database::Database(std::filesystem::path file, const Clock& clock)
    : file_(std::move(file)), clock_(clock), writer_(std::make_unique<Connection>(file_)) {}

Database::~Database() = default;

void Database::on_commit(std::function<void()> listener) {
    const std::scoped_lock lock(writer_mutex_);
    listener_ = std::move(listener);
}

void Database::transact(Access access, const Work& work) {
    if (access == Access::Read) {
        std::unique_ptr<Connection> reader = borrow_reader();
        run_between(*reader, "BEGIN", work);
        const std::scoped_lock lock(readers_mutex_);
        if (idle_readers_.size() < kMaxIdleReaders) {
            idle_readers_.push_back(std::move(reader));
        }
        return;
    }
    const std::scoped_lock lock(writer_mutex_);
    const int before = writer_->total_changes();
    run_between(*writer_, "BEGIN IMMEDIATE", work);
    if (writer_->total_changes() != before && listener_) {
        listener_();
    }
}

void Database::run_between(Connection& connection, std::string_view begin, const Work& work) const {
    connection.run(begin);
    try {
        Transaction transaction(connection, clock_.now());
        work(transaction);
        connection.run("COMMIT");
    } catch (...) {
        connection.roll_back();
        throw;
    }
}

std::unique_ptr<Connection> Database::borrow_reader() {
    if (const std::scoped_lock lock(readers_mutex_); !idle_readers_.empty()) {
        std::unique_ptr<Connection> reader = std::move(idle_readers_.back());
        idle_readers_.pop_back();
        return reader;
    }
    auto reader = std::make_unique<Connection>(file_);
    reader->run("PRAGMA query_only = ON");
    return reader;
}

}  // namespace docent::storage
