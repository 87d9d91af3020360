// The missing annotations of one file, and what has been chosen for each so far.
#pragma once

#include <string>
#include <vector>

#include "checks/annotate/annotate.hpp"
#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/suggestion.hpp"

namespace docent::checks::annotating {

struct Slot {
    std::string function;   ///< Its Definition::key.
    std::string parameter;  ///< Empty for the result.
    /// The one that is written, then those to try in its place.
    std::vector<evidence::AnnotationText> choices;
    evidence::Basis basis = evidence::Basis::Code;
    std::string closed;  ///< The catalogue key of why nothing will be written, once that is settled.
};

class Worksheet {
public:
    /// `scope` is that of the file as it was found.
    explicit Worksheet(const evidence::Scope& scope, ModulePtr module, bool house_style);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool empty() const { return slots_.empty(); }
    /// The file with all that is chosen.
    [[nodiscard]] Result<std::string> bytes() const;

    /// Chooses afresh, on evidence at least as sure as `least`. `now` is the scope of `bytes()`, in
    /// which earlier choices are evidence too. Returns whether anything changed.
    bool fill(const evidence::Usage& usage, const evidence::Scope& now, evidence::Basis least);
    /// Replaces or takes back what is to blame for an error on these lines of `now`. `name` is the parameter
    /// or function that the error names, if any. With `wholly`, the whole function loses its new annotations.
    void retreat(const Module& now, const std::vector<std::pair<LineRange, std::string>>& errors,
                 bool wholly);
    void give_up(const std::string& reason);

    void summarise(const Module& now, AnnotatedFile& file) const;

private:
    [[nodiscard]] std::vector<Slot*> suspects(const Module& now, LineRange lines, std::string_view name,
                                              bool wholly);

    std::string path_;
    ModulePtr module_;
    bool house_style_;
    std::vector<Slot> slots_;
    std::set<NeededImport> imports_;  // Of every choice ever made: a later one may lean on an earlier one's.
};

}  // namespace docent::checks::annotating
