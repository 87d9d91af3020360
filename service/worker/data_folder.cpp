#include "service/worker/data_folder.hpp"

#include <thread>

#include "checks/system/disk/files.hpp"

namespace docent::worker {
namespace {

// A child that a killed docent had just forked shares the lock until it starts its own program.
constexpr int kTries = 20;
constexpr std::chrono::milliseconds kBetweenTries{50};

}  // namespace

checks::Result<checks::disk::Descriptor> lock_data_folder(const std::filesystem::path& folder) {
    using checks::Failure;
    try {
        if (!std::filesystem::exists(folder)) {
            checks::disk::make_private_folder(folder);
        }
        for (int tried = 0; tried < kTries; ++tried) {
            if (auto lock = checks::disk::try_lock(folder / "docent.lock", checks::disk::Lock::Exclusive)) {
                return std::move(*lock);
            }
            std::this_thread::sleep_for(kBetweenTries);
        }
        return checks::fail(Failure::Kind::User, "serve.folder_in_use", {{"folder", folder}});
    } catch (const std::system_error& error) {
        return checks::fail(Failure::Kind::User, "serve.folder_unusable",
                            {{"folder", folder}, {"detail", error.code().message()}});
    }
}

}  // namespace docent::worker
