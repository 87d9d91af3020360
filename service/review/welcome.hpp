// Greets newcomers, and labels the pull requests of people without write access.
#pragma once

#include <string>

#include "service/config/repository.hpp"
#include "service/worker/features.hpp"

namespace docent::review {

/// In each language: the greeting, the repository's own text, and its links.
[[nodiscard]] std::string welcome_body(const std::string& login, bool first_pull,
                                       const config::RepositoryConfig& config);

// Both act when a person, not a bot, opens a pull request.
[[nodiscard]] worker::Outcome welcome_author(worker::Context& context, const worker::PullUpdate& update);
[[nodiscard]] worker::Outcome label_outsider(worker::Context& context, const worker::PullUpdate& update);

}  // namespace docent::review
