#include "checks/python/types/sightings.hpp"

#include <algorithm>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/simplify.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

std::span<const ObservedCall> calls_of(const Usage& usage, const Subject& subject) {
    if (subject.code == nullptr || usage.in_tests == nullptr) return {};
    const auto found = usage.in_tests->find({subject.code_scope->path(), subject.code->key});
    return found == usage.in_tests->end() ? std::span<const ObservedCall>() : found->second;
}

class Tally {
public:
    /// A test that patches the project may bring in any type, so it only ever confirms.
    void add(const std::string& type, const ObservedCall& call, bool needs_a_second_test) {
        Entry& entry = entries_[type];
        if (entry.test.empty() || (!call.patched && (entry.honest.empty() || entry.test == "import")))
            entry.test = call.test;
        if (call.patched) return;
        entry.honest.insert(call.test);
        entry.credible |= !needs_a_second_test || entry.honest.size() > 1;
    }

    [[nodiscard]] std::vector<Sighting> read(const Subject& subject) const {
        std::vector<Sighting> all;
        for (const auto& [text, entry] : entries_) {
            Type type = read_observed(*subject.code_scope, text);
            if (type.known())
                all.push_back({std::move(type), entry.test, entry.credible, entry.honest.size() > 2,
                               entry.honest.size() < 2, entry.honest.empty()});
        }
        return all;
    }

private:
    struct Entry {
        std::string test;
        std::set<std::string> honest;
        bool credible = false;
    };
    std::map<std::string, Entry> entries_;
};

/// Whether a test's own arguments break the annotations, so that the result says nothing.
bool is_misuse(const ObservedCall& call, const Subject& subject) {
    return call.direct && std::ranges::any_of(parameters(*subject.function), [&](const Parameter& given) {
               const auto passed = call.arguments.find(std::string(given.name));
               if (given.annotation == nullptr || passed == call.arguments.end()) return false;
               const Type declared = read_annotation(*subject.scope, *given.annotation);
               return std::ranges::any_of(passed->second, [&](const std::string& text) {
                   return (text != "None" || call.result == "None") &&
                          fits(read_observed(*subject.code_scope, text), declared) == Fit::No;
               });
           });
}

}  // namespace

std::vector<Sighting> arguments_in_tests(const Usage& usage, const Subject& subject, std::string_view name) {
    Tally tally;
    for (const ObservedCall& call : calls_of(usage, subject)) {
        const auto passed = call.arguments.find(std::string(name));
        if (passed == call.arguments.end()) continue;
        for (const std::string& type : passed->second) tally.add(type, call, call.direct);
    }
    return tally.read(subject);
}

std::vector<Sighting> results_in_tests(const Usage& usage, const Subject& subject) {
    Tally tally;
    for (const ObservedCall& call : calls_of(usage, subject)) {
        const std::string& type = call.result.empty() ? call.yielded : call.result;
        if (!type.empty() && !is_misuse(call, subject)) tally.add(type, call, false);
    }
    return tally.read(subject);
}

Type type_seen(const std::vector<Sighting>& sightings) {
    const bool any_honest = !std::ranges::all_of(
        sightings, [](const Sighting& each) { return each.patched || each.type.is("None"); });
    std::vector<Type> types;
    for (const Sighting& each : sightings) {
        // A patching test may still tell what a container holds.
        const auto is_empty_twin = [&](const Sighting& other) {
            return other.type.is(each.type.name) && !other.patched && other.type.arguments.empty();
        };
        if (!each.patched || !any_honest || std::ranges::any_of(sightings, is_empty_twin))
            types.push_back(each.type);
    }
    return simplified(union_of(types));
}

}  // namespace docent::checks::evidence
