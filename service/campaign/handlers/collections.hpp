// The issues in which weekly reports are collected, kept in step with their periods.
#pragma once

#include "service/worker/features.hpp"

namespace docent::campaign {

/// Starts a period for a maintainer's collection issue, follows its title, and takes in its edits.
[[nodiscard]] worker::Outcome follow_collections(worker::Context& context, const webhooks::Event& event);

/// The same without an event. Returns whether the issue collects reports.
[[nodiscard]] github::Result<bool> catch_up_collection(worker::Context& context,
                                                       const webhooks::Issue& issue);

/// The job kRosterJob.
[[nodiscard]] worker::Outcome write_collection(worker::Context& context, const storage::Job& job);

}  // namespace docent::campaign
