// People, by GitHub's id, with the login they were last seen under.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "storage/database.hpp"

namespace docent::storage {

struct Person {
    Id id = 0;
    std::string login;
};

void save_person(Transaction& transaction, const Person& person);
[[nodiscard]] std::optional<Person> find_person(const Transaction& transaction, Id id);
/// Case makes no difference.
[[nodiscard]] std::optional<Person> find_person_named(const Transaction& transaction, std::string_view login);

/// Whether docent has welcomed them to that repository.
[[nodiscard]] bool was_greeted(const Transaction& transaction, Id repository_id, Id person_id);
void mark_greeted(Transaction& transaction, Id repository_id, Id person_id);

}  // namespace docent::storage
