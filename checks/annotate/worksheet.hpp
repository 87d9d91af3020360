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
    std::optional<evidence::AnnotationText> chosen;
    evidence::Basis basis = evidence::Basis::Code;
    std::set<std::string> refused;                    ///< Annotations that were blamed for an error.
    std::string closed;                               ///< The catalogue key of why nothing may be written.
    std::optional<evidence::AnnotationText> standby;  ///< Passed a check, and returns if a better one fails.
    bool met_none = false;  ///< A checker spoke of None here, which no run may have shown.
    bool fixed = false;     ///< Its choice has passed a check, and stays.
};

/// A finding against what was written.
struct Objection {
    std::string path;
    LineRange lines;
    std::string name;        ///< The parameter or function that it blames, if any.
    std::string annotation;  ///< Of that one.
    std::string said;        ///< The checker's words.
    std::string code;        ///< On `lines`.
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
    /// Takes back what is to blame, so that the next `fill` chooses another type. With `wholly`, the whole
    /// function loses its new annotations for good.
    void retreat(const Module& now, const std::vector<Objection>& objections, bool wholly);
    /// Fixes all but the places that settled for a lesser type, whose first may have been blamed for a
    /// neighbour's fault. Returns whether there is any.
    bool reconsider();
    /// Fixes what stands, and reopens what was taken back: the fault may have been a neighbour's. Returns
    /// whether there was any.
    bool forgive();
    /// Takes back all that is not fixed.
    void give_up();

    void summarise(const Module& now, AnnotatedFile& file) const;

private:
    [[nodiscard]] std::vector<Slot*> suspects(const Module& now, const Objection& objection, bool wholly);
    [[nodiscard]] std::vector<Slot*> suspects_from_afar(const Module& now, const Objection& objection,
                                                        bool wholly);
    /// Those that are chosen, not fixed, and pass the first of the tests that any of them passes.
    [[nodiscard]] std::vector<Slot*> closest(const std::vector<std::function<bool(const Slot&)>>& tests);

    std::string path_;
    ModulePtr module_;
    bool house_style_;
    std::vector<Slot> slots_;
    std::set<NeededImport> imports_;  // Of every choice ever made: a later one may lean on an earlier one's.
};

}  // namespace docent::checks::annotating
