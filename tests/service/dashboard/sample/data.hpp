// Invented repositories, ten weeks into their campaigns.
#pragma once

#include <string>
#include <vector>

#include "storage/database.hpp"

namespace docent::testing {

inline constexpr storage::Id kPublicRepository = 1;   ///< example/tensors
inline constexpr storage::Id kPrivateRepository = 2;  ///< example/vault

inline const std::string kMarkup = "<img src=x onerror=alert(1)><b>bold</b>";

/// example/tensors has the campaigns "typing" and "examples" (1 to 64), pull requests,
/// findings and reports. example/vault has a task of user-a's and one of insider's. Whatever is private says
/// "hush".
void fill_with_samples(storage::Transaction& transaction);

struct SampleScale {
    storage::Id repository = kPublicRepository;
    int typing_tasks = 120;
    int example_tasks = 64;
    int people = 9;  ///< At most 26.
    storage::Id first_person = 1;
};

/// What example/tensors has, in a repository that is saved already.
void add_sample_work(storage::Transaction& transaction, const SampleScale& scale);

/// The docent.yml that keeps these campaigns running.
[[nodiscard]] std::string config_naming(const std::vector<std::string>& campaigns);

/// Open tasks, numbered from 1, on the board in issue 9 of `host`.
void add_campaign(storage::Transaction& transaction, storage::Id repository, storage::Id host,
                  const std::string& name, int tasks, const std::string& title);

}  // namespace docent::testing
