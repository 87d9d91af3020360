// A repository that the benchmark reviews through the real `docent serve` and the fake GitHub.
#pragma once

#include <functional>

#include "tests/e2e/support/world.hpp"

namespace docent::bench {

class ServedProject {
public:
    explicit ServedProject(const testing::Files& files);

    /// How long the one check that `act` brings about took by docent's own metrics, its fetch included.
    double check_seconds(const std::function<void(testing::Repo&)>& act);

private:
    testing::World world_;
    testing::Repo repo_;
};

}  // namespace docent::bench
