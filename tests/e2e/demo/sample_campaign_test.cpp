#include "tests/e2e/demo/sample_campaign.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace docent::testing {
namespace {

TEST_CASE("the running service shows the sample campaign, and has nothing to do about it") {
    World world;
    add_sample_campaign(world);
    world.settle();
    const std::string tensors = "/api/v1/repos/sample-data/tensors/";
    CHECK(world.get_json(tensors + "tasks?campaign=typing")["total"] == 336);
    CHECK(world.get_json(tensors + "tasks/typing/A-6")["history"].size() == 7);
    CHECK(world.get_json(tensors + "reports")["total"] == 5);
}

}  // namespace
}  // namespace docent::testing
