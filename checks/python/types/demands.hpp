// What the body of a function asks of one of its parameters.
#pragma once

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/clues.hpp"

namespace docent::checks::evidence {

struct Demands {
    /// From least to most. `Reading` takes a length, an item or a second pass.
    enum class Access { Nothing, Iterating, Reading, Anything };
    Access access = Access::Nothing;
    bool expects_none = false;           ///< It is compared with None.
    bool passes_through = true;          ///< Only things are done with it that any object allows.
    std::set<std::string_view> members;  ///< The attributes and methods that are used.
    bool only_a_condition = true;        ///< Nothing but its truth is asked for.
    int uses = 0;
    std::vector<const Node*> classes;  ///< What `isinstance` asks about, other than to refuse it.
    Type stored_as;                    ///< The declared type of an attribute that it is assigned to.
    Type passed_as;                    ///< That of a parameter that it is handed to.
    Type implied;                      ///< By the methods called on it, or what it is combined with.
};

[[nodiscard]] Demands demands_on(const Subject& subject, std::string_view name);

}  // namespace docent::checks::evidence
