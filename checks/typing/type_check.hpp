// One review's work with type checkers, from the choice of units to what is new.
#pragma once

#include <map>
#include <set>
#include <string>

#include "checks/typing/choice.hpp"
#include "checks/typing/subjects.hpp"
#include "checks/typing/typing.hpp"

namespace docent::checks::typing {

/// The checkers' answers, by the digest of the run and its units. Fixes touch nothing else that they read.
struct Runs {
    std::map<std::string, Result<tools::Diagnoses>> head;
    std::map<std::string, Result<tools::Diagnoses>> base;
};

struct Review {
    const Change& change;
    const examples::Catalogue& catalogue;
    const Subjects& subjects;
    const std::set<Need>& needs;
    const Runtime& runtime;
    Runs& runs;
};

/// Adds the checkers' word on each subject to `results`.
void check_types(const Review& review, const Choice& choice, Results& results);

}  // namespace docent::checks::typing
