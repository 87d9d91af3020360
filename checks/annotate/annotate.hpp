// Writes the annotations that files lack, from their tests, examples, code and docstrings.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/engine/engine.hpp"

namespace docent::checks {

/// A parameter or a result that got no annotation.
struct OpenPlace {
    int line = 0;  ///< In the annotated file.
    Message reason;
};

struct AnnotatedFile {
    std::string path;
    std::string before;  ///< Bytes, in the file's own encoding and line ends.
    std::string after;
    std::map<std::string, int> written;  ///< How many, by the catalogue key of their evidence.
    std::vector<OpenPlace> open;
};

struct Annotated {
    std::vector<AnnotatedFile> files;
    std::vector<NotChecked> not_checked;  ///< Tests or a checker that could not run.
};

enum class Effort {
    Survey,  ///< Only counts what the tests and the code settle: no examples run, and nothing is re-checked.
    Full
};

/// Works on the request's paths in the working tree, and writes to no file.
[[nodiscard]] Result<Annotated> annotate(Request request, const Host& host, const Observer& observer,
                                         Effort effort = Effort::Full);

}  // namespace docent::checks
