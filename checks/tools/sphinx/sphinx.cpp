#include "checks/tools/sphinx/sphinx.hpp"

namespace docent::checks::tools {
namespace {

class Sphinx : public Runner {
public:
    Sphinx(RunnerPtr doctest, std::string config)
        : doctest_(std::move(doctest)), config_(std::move(config)) {}

    [[nodiscard]] Manners manners() const override { return doctest_->manners(); }

    [[nodiscard]] nlohmann::json describe() const override {
        nlohmann::json options = doctest_->describe();
        options["probe"] = "probe.tools.sphinx.run";
        options["config"] = config_;
        return options;
    }

private:
    RunnerPtr doctest_;
    std::string config_;
};

}  // namespace

RunnerPtr sphinx(RunnerPtr doctest, std::string config) {
    return std::make_shared<Sphinx>(std::move(doctest), std::move(config));
}

}  // namespace docent::checks::tools
