// What a type checker says about one file or example, in docent's own terms.
#pragma once

#include <string>
#include <vector>

#include "checks/python/syntax/text.hpp"

namespace docent::checks::tools {

/// Whether a checker's words quote that name.
[[nodiscard]] bool cites(std::string_view said, std::string_view name);

struct Diagnostic {
    enum class Kind {
        Other,
        // A value does not fit where it is put.
        Argument,
        Assignment,
        Element,  ///< Of a list or a dict that is written out.
        Index,
        Result,
        Yield,
        Override,
        BadCall,  ///< The number or the names of the arguments.
        UndefinedName,
        EarlyUse,  ///< Of a name that is defined further down.
        MissingAttribute,
        NotAType,
        BareGeneric,
        Miscount,  ///< Of type arguments.
        UnusedIgnore,
        UncodedIgnore
    };

    Span span;
    Kind kind = Kind::Other;
    // The checker's own words. They are shown, and compared with one another, but never interpreted.
    std::string_view tool;
    std::string code;
    std::string message;
    std::string hint;
    std::string silencer;  ///< The comment that makes the checker pass over it.

    /// A bare generic's name, or the codes that an ignore should lose or gain. None means all.
    std::vector<std::string> names;
    bool pedantic = false;   ///< It asks for a style that the checker can follow.
    bool about_any = false;  ///< It objects to a type that the checker does not know.
    bool derived = false;    ///< It follows from an annotation that is not a type.
    bool unsteady = false;   ///< Another environment or command line may not have it.
    bool is_new = true;      ///< The base does not have it.
    /// The project's own run can hardly fail on it: the base has its like, or that run lacks a package behind
    /// it.
    bool tolerated = false;

    [[nodiscard]] bool is_about_ignore() const {
        return kind == Kind::UnusedIgnore || kind == Kind::UncodedIgnore;
    }
    /// Whether it is about the function or class of that name.
    [[nodiscard]] bool cites(std::string_view name) const { return tools::cites(message, name); }
    /// Whether one of the types that it is about is written with this word.
    [[nodiscard]] bool involves(std::string_view word) const;

    /// As the checker would print it, without its place.
    [[nodiscard]] std::string text() const;
    /// The text less any line number, which is the same wherever its code moves.
    [[nodiscard]] std::string gist() const;
    /// The gist less the names of functions and variables, which is the same when they are renamed.
    [[nodiscard]] std::string pattern() const;
};

/// How much a checker's word on a file is worth, the least first.
enum class Scrutiny {
    Excluded,  ///< The project's settings leave the file out.
    Impaired,  ///< A plugin is missing, so any error may be for want of it.
    Advisory,  ///< Nobody runs a checker on the file.
    StandIn,   ///< Somebody does, but that one crashed.
    Binding    ///< An error fails the project's own run, or docent.yml asks for that.
};

struct Checked {
    std::vector<Diagnostic> errors;  ///< Never about an import that the checker could not follow.
    Scrutiny scrutiny = Scrutiny::Advisory;
    bool bans_bare_generics = false;
    bool bans_unused_ignores = false;
    std::vector<std::string> opaque_imports;   ///< Modules whose contents it took for `Any`.
    std::vector<std::string> missing_imports;  ///< Those of them that exist nowhere.
};

}  // namespace docent::checks::tools
