#include "service/commands/allowance.hpp"

#include "storage/campaign_commands.hpp"

namespace docent::commands {

int Allowance::used(const storage::Transaction& transaction, std::string_view kind) const {
    return storage::count_uses(transaction, {repository_id_, person_id_, kind, kWindow});
}

void Allowance::use(storage::Transaction& transaction, std::string_view kind) const {
    storage::record_use(transaction, {repository_id_, person_id_, kind, kWindow});
}

bool Allowance::take(storage::Transaction& transaction, std::string_view kind, int most) const {
    if (used(transaction, kind) >= most) return false;
    use(transaction, kind);
    return true;
}

}  // namespace docent::commands
