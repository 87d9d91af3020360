#include "storage/people.hpp"

namespace docent::storage {
namespace {

Person person_from(const Row& row) {
    return {.id = row[0], .login = row[1]};
}

}  // namespace

void save_person(Transaction& transaction, const Person& person) {
    transaction.execute(R"(
        INSERT INTO people (id, login, seen_at) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET login = ?2, seen_at = ?3)",
                        person.id, person.login, transaction.now());
}

std::optional<Person> find_person(const Transaction& transaction, Id id) {
    return transaction.row("SELECT id, login FROM people WHERE id = ?", id).transform(person_from);
}

std::optional<Person> find_person_named(const Transaction& transaction, std::string_view login) {
    return transaction
        .row("SELECT id, login FROM people WHERE login = ? ORDER BY seen_at DESC LIMIT 1", login)
        .transform(person_from);
}

bool was_greeted(const Transaction& transaction, Id repository_id, Id person_id) {
    return transaction
        .row("SELECT 1 FROM greetings WHERE repository_id = ? AND person_id = ?", repository_id, person_id)
        .has_value();
}

void mark_greeted(Transaction& transaction, Id repository_id, Id person_id) {
    transaction.execute("INSERT OR IGNORE INTO greetings (repository_id, person_id) VALUES (?, ?)",
                        repository_id, person_id);
}

}  // namespace docent::storage
