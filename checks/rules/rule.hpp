// A rule is a pure function from facts to remarks.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "checks/examples/examples.hpp"
#include "checks/fixes/proposal.hpp"
#include "checks/model/preset.hpp"
#include "checks/project/change.hpp"
#include "checks/typing/typing.hpp"

namespace docent::checks::rules {

struct Facts {
    const Change& change;
    const evidence::Usage& usage;
    const examples::Catalogue& catalogue;
    const examples::Results& examples;
    const typing::Results& typing;
};

/// Another fix, with the words that go with it.
struct Fallback {
    Message message;
    Proposal proposal;
};

/// A finding before it is fingerprinted and its fix verified.
struct Remark {
    std::string path;
    LineRange lines;  ///< Few: a signature or a statement, not a whole definition.
    /// Tells it from the rule's other remarks on the same definition: a parameter's name, a statement's
    /// text. It goes into the fingerprint, so it holds no line number and nothing that varies between runs.
    std::string subject;
    Message message;
    std::optional<Proposal> proposal;  ///< Edits this file only.
    std::optional<Severity> severity;  ///< If not the rule's.
    bool preexisting = false;          ///< The base fails the same way: listed, never commented on.
    std::optional<LineRange> cause;    ///< The changed lines behind a remark on unchanged ones.
    std::vector<Fallback> fallbacks;   ///< Tried in turn, if `proposal` does not verify.
};

using checks::Need;

/// Each is defined in `FAMILY/RULE.cpp`, and listed in its family's `table.cpp`.
struct Rule {
    std::string_view name;
    bool in_default_preset = false;
    Severity severity = Severity::Note;
    std::set<Need> needs;
    std::vector<Remark> (*check)(const Facts&) = nullptr;
    /// Rules whose remarks are dropped where they overlap one of this rule's: one cause, one comment.
    std::vector<std::string_view> outranks;
    /// Its errors are another tool's verdict, which a higher rule cannot soften to a note.
    bool is_final = false;
};

}  // namespace docent::checks::rules
