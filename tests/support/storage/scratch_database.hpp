// A real, migrated database in a temporary folder, with a clock that the test moves.
#pragma once

#include <memory>

#include "storage/database.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {

struct ScratchDatabase {
    /// Drops the connections and opens the file again, as a new process would.
    void reopen() {
        database.reset();
        database = storage::Database::open(folder / "docent.db", clock).value();
    }

    TempDir folder;
    storage::ManualClock clock;
    std::unique_ptr<storage::Database> database =
        storage::Database::open(folder / "docent.db", clock).value();
};

}  // namespace docent::testing
