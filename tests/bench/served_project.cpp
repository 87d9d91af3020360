#include "tests/bench/served_project.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "tests/bench/measure.hpp"

namespace docent::bench {

namespace {

double metric_of(testing::World& world, std::string_view name) {
    const RE2 line(fmt::format(R"((?m)^{} ([\d.]+)$)", RE2::QuoteMeta(name)));
    double value = 0;
    require(RE2::PartialMatch(world.get("/metrics").body, line, &value), fmt::format("no metric {}", name));
    return value;
}

}  // namespace

ServedProject::ServedProject(const testing::Files& files)
    : repo_(world_.github.create_repository("example/served", files)) {
    world_.settle();
}

double ServedProject::check_seconds(const std::function<void(testing::Repo&)>& act) {
    const double checks = metric_of(world_, "docent_check_seconds_count");
    const double before = metric_of(world_, "docent_check_seconds_sum");
    act(repo_);
    world_.settle();
    require(metric_of(world_, "docent_check_seconds_count") == checks + 1, "there was not one check");
    require(repo_.check_runs().back().conclusion == "success", repo_.check_runs().back().text);
    return metric_of(world_, "docent_check_seconds_sum") - before;
}

}  // namespace docent::bench
