// Dicts whose keys are few, fixed and documented, and so could be a TypedDict.
#pragma once

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/clues.hpp"

namespace docent::checks::evidence {

struct Record {
    struct Key {
        std::string name;
        Type type;
    };
    std::vector<Key> keys;
    bool total = true;
};

/// Of a parameter or a result that is annotated as a plain dict.
[[nodiscard]] std::optional<Record> parameter_record(const Subject& subject, const Parameter& given);
[[nodiscard]] std::optional<Record> result_record(const Subject& subject);

/// `_SyncConfigs` for `sync_configs`.
[[nodiscard]] std::string record_name(std::string_view name);

}  // namespace docent::checks::evidence
