// The code that was there before a change, and that now runs otherwise.
#pragma once

#include <string>
#include <vector>

#include "checks/project/change.hpp"

namespace docent::checks::reach {

struct Alteration {
    enum class Kind {
        Function,
        Class,   ///< Its bases, decorators or attributes, or a method that may override another.
        Value,   ///< A name at the top of a module, or an entry of its `__all__`.
        Import,  ///< A name that a module only imports.
        Module   ///< It was moved or deleted, or lost a star import.
    };
    Kind kind = Kind::Function;
    std::string base_path;
    std::string path;  ///< Empty if the file was deleted.
    std::string name;  ///< "Graph.add_node"
    std::string symbol;
    LineRange lines;  ///< Some that the change wrote there, or the one above those that it removed.
    bool removed = false;
    bool added = false;  ///< An import of the project's own that is new, and so may close a cycle.
};

/// Comments, docstrings and annotations alter nothing, except the annotations that declare a record's fields.
[[nodiscard]] std::vector<Alteration> alterations_of(const Change& change);

}  // namespace docent::checks::reach
