// The names of Python's `ast` module, as types, so that a misspelt one does not compile.
#pragma once

#include <string_view>

namespace docent::checks {

/// Also keeps the names as text, for reading what Python wrote.
#define DOCENT_GRAMMAR(Type, ...)               \
    enum class Type { __VA_ARGS__ };            \
    constexpr std::string_view names_of(Type) { \
        return #__VA_ARGS__;                    \
    }

/// `Absent` stands for a None in a list of nodes, as in `Dict.keys`.
DOCENT_GRAMMAR(Ast, Absent, Module, FunctionDef, AsyncFunctionDef, ClassDef, Return, Delete, Assign,
               TypeAlias, AugAssign, AnnAssign, For, AsyncFor, While, If, With, AsyncWith, Match, Raise, Try,
               TryStar, Assert, Import, ImportFrom, Global, Nonlocal, Expr, Pass, Break, Continue, BoolOp,
               NamedExpr, BinOp, UnaryOp, Lambda, IfExp, Dict, Set, ListComp, SetComp, DictComp, GeneratorExp,
               Await, Yield, YieldFrom, Compare, Call, FormattedValue, Interpolation, JoinedStr, TemplateStr,
               Constant, Attribute, Subscript, Starred, Name, List, Tuple, Slice, Comprehension,
               ExceptHandler, Arguments, Arg, Keyword, Alias, WithItem, MatchCase, MatchValue, MatchSingleton,
               MatchSequence, MatchMapping, MatchClass, MatchStar, MatchAs, MatchOr, TypeVar, ParamSpec,
               TypeVarTuple)

/// The fields that hold nodes. `Root` is the module's own.
DOCENT_GRAMMAR(Field, Root, Annotation, Args, Bases, Body, Bound, Cases, Cause, Cls, Comparators, ContextExpr,
               DecoratorList, DefaultValue, Defaults, Elt, Elts, Exc, Finalbody, FormatSpec, Func, Generators,
               Guard, Handlers, Ifs, Items, Iter, Key, Keys, Keywords, KwDefaults, Kwarg, KwdPatterns,
               Kwonlyargs, Left, Lower, Msg, Name, Names, Operand, OptionalVars, Orelse, Pattern, Patterns,
               Posonlyargs, Returns, Right, Slice, Step, Subject, Target, Targets, Test, Type, TypeParams,
               Upper, Value, Values, Vararg)

/// The fields that hold text or numbers. `Type` is the class of a constant.
DOCENT_GRAMMAR(Leaf, Id, Attr, Name, Arg, Asname, Module, Value, Type, Level, Names, Rest, IsAsync,
               Conversion, KwdAttrs, Str, Op, Ops, Ctx)

DOCENT_GRAMMAR(Op, None, And, Or, Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor,
               BitAnd, FloorDiv, Invert, Not, UAdd, USub, Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn)

DOCENT_GRAMMAR(Context, None, Load, Store, Del)

#undef DOCENT_GRAMMAR

}  // namespace docent::checks
