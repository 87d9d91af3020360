// Puts a commit that passed its trial on the pull request's branch, once.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "service/review/fix/request.hpp"

namespace docent::review::fix {

inline constexpr std::string_view kCommitJob = "commit-fix";

struct CheckedCommit {
    Request request;
    std::string parent;
    std::string tree;  ///< With the parent, it is how docent finds the commit again.
    std::string description;
    std::map<std::string, std::string> files;  ///< In Base64, by path.
    int fixes = 0;
    std::string if_refused;  ///< Markdown: the patch of all the fixes.
    std::string left_out;    ///< Markdown: the patch of those that are not in the commit.
};

void request_commit(storage::Transaction& transaction, storage::Thread pull, const CheckedCommit& commit);

[[nodiscard]] worker::Outcome send_commit(worker::Context& context, const storage::Job& job);

}  // namespace docent::review::fix
