#include "checks/model/goal.hpp"

#include <algorithm>

namespace docent::checks {

const std::map<std::string, Goal>& goals() {
    static const std::map<std::string, Goal> kGoals{{"annotations", Goal::Annotations},
                                                    {"examples", Goal::Examples},
                                                    {"new-examples", Goal::NewExamples},
                                                    {"none", Goal::None}};
    return kGoals;
}

const std::string& name_of(Goal goal) {
    return std::ranges::find_if(goals(), [&](const auto& named) { return named.second == goal; })->first;
}

std::vector<std::string> left_in(const FileProgress& file, Goal goal) {
    switch (goal) {
        case Goal::Annotations:
            return file.unannotated;
        case Goal::Examples:
            return file.unconverted;
        case Goal::NewExamples:
            return file.without_example;
        default:
            return {};
    }
}

}  // namespace docent::checks
