explain.rule: "{rule:code}: {why:keys}"
explain.ways: "**Ways out.** {way:keys} If the finding is wrong, a maintainer can reply `/dismiss` to it, comment {ignore:code} for this pull request, or add the rule to `rules.disable` in `.github/docent.yml`."
explain.example: "An example. Of two versions, the first is before the change; a diff is the fix."
explain.which: "Reply `/explain` to one of docent's comments on a line, or name a rule, as in `/explain wrong-output`. The rules are {rules:codes}."

explain.why.wrong-output: "Readers copy an example and expect what it shows, and the project's doctests fail on the difference."
explain.way.wrong-output: "If the code is right, show its real output. If the example is right, mend the code. For a part that varies, use `...` with `# doctest: +ELLIPSIS`."

explain.why.example-raises: "An example that raises, crashes or never ends fails for everyone who tries it."
explain.way.example-raises: "Mend the example or the code. If the exception is the point, show its traceback as the output. If the example cannot run here, skip it with `# doctest: +SKIP`."

explain.why.example-undefined-name: "A name that nothing defines stops the example for a reader, even where the tests skip it."
explain.way.example-undefined-name: "Import or define the name in the example. For a name that every example may use, a maintainer can set `examples.setup`."

explain.why.missing-prompt: "Code without `>>>` or `...` is never run, so nobody learns when it breaks."
explain.way.missing-prompt: "Begin each statement with `>>>` and its further lines with `...`. Mark text that is not Python as `.. code-block:: text`."

explain.why.lost-indentation: "Adding prompts moved a statement into or out of a block, so the example does something else than before."
explain.way.lost-indentation: "Give the statement its old indentation, behind `...` if it belongs to the block."

explain.why.seed-misuse: "Output that depends on chance, the clock or the order of a set fails now and then. A seed that changes nothing only distracts."
explain.way.seed-misuse: "Set a seed before the random call, or show something that does not vary, such as a shape or a sorted list. Remove a seed that is not needed."

explain.why.dead-example-branch: "An `assert` or a `print` that never runs looks like a test and proves nothing."
explain.way.dead-example-branch: "Choose inputs that reach the branch, or remove it."

explain.why.example-layout: "Sphinx drops a `code-block` that no blank line follows, and output that is indented too far differs from the real one."
explain.way.example-layout: "Leave a blank line after the directive and its options, and start the output in the prompt's column."

explain.why.missing-output: "Output that the example does not show is neither seen by readers nor compared by the tests."
explain.way.missing-output: "Put the output right below its statement, or assign the value to a name so that nothing is printed."

explain.why.output-as-comment: "A result in a comment is never compared, so it goes stale unnoticed."
explain.way.output-as-comment: "Move it to the line below the statement, without the hash."

explain.why.missing-directive: "An example that needs a device fails on every machine without one, unless it says what it needs."
explain.way.missing-directive: "Begin it with a line such as `>>> # doctest: +REQUIRES(env:GPU)`, or make it run anywhere."

explain.why.skip-instead-of-requires: "A skipped example runs nowhere. One that states what it needs still runs where that is at hand."
explain.way.skip-instead-of-requires: "Use `+REQUIRES` for a device or another capability. Otherwise give `+SKIP` its real reason."

explain.why.forbidden-import: "This project does not want its examples to teach that module."
explain.way.forbidden-import: "Use its replacement, or drop the import. The list is `examples.forbidden_imports` in `.github/docent.yml`."

explain.why.comment-spacing: "Formatters do not reach into docstrings, and examples should look like the rest of the code."
explain.way.comment-spacing: "Put a space after the hash."

explain.why.type-error: "The type checker reports an error that the base does not have. Users who check their code against these types would be misled."
explain.way.type-error: "Correct the annotation or the code. Where the checker is wrong, narrow the value, use `cast`, or add an ignore comment with the error's code."

explain.why.generic-arity: "With the wrong number of arguments a generic is invalid, or means something else: `tuple[int]` has exactly one item."
explain.way.generic-arity: "Give `dict` a key type and a value type, and write `tuple[int, ...]` for any length. `Any` will do for a part that varies."

explain.why.invalid-annotation: "The annotation is not a type, so checkers reject it, and Python may fail on import."
explain.way.invalid-annotation: "Write a type: `list[int]` for `[int]`, `int | None` for `int or None`, `Any` for `any`. Declare with `:`, not `=`."

explain.why.example-fails-mypy: "An example is how users call the API. If it does not type-check, neither will their code."
explain.way.example-fails-mypy: "Correct the annotation if the call is valid, and else the example. Nothing after a line `>>> # type: ignore` is checked."

explain.why.type-ignore-misuse: "An ignore comment that is not needed, or names no error, also hides the next real mistake on its line."
explain.way.type-ignore-misuse: "Remove it, or name the error, as in `# type: ignore[assignment]`."

explain.why.bare-generic: "Without arguments, everything in the container is `Any` and goes unchecked."
explain.way.bare-generic: "Say what it holds, as in `list[int]`. Write `list[Any]` if it really is anything."

explain.why.legacy-typing-form: "Every Python that this project supports accepts the shorter form here, which needs no import from `typing`."
explain.way.legacy-typing-form: "Write `list[int]` and `int | None`, and take abstract classes from `collections.abc`."

explain.why.type-only-at-runtime: "What only annotations use need not be loaded when the program runs, where it costs time and can cause import cycles."
explain.way.type-only-at-runtime: "Move it under `if TYPE_CHECKING:`. If it is part of the API, list it in `__all__`."

explain.why.param-type-contradicted: "The function's own checks, default, docstring or examples show another type, so right calls would be rejected or wrong ones let through."
explain.way.param-type-contradicted: "Annotate what the function really takes. If the docstring or an example is what is wrong, correct that."

explain.why.return-type-contradicted: "The function returns something else than it declares, so its callers are checked against the wrong type."
explain.way.return-type-contradicted: "Annotate what it really returns, `None` included. If the docstring is what is wrong, correct that."

explain.why.phantom-attribute: "Checkers and editors will offer an attribute that raises `AttributeError` when it is read."
explain.way.phantom-attribute: "Remove the declaration, correct its name, or set the attribute."

explain.why.runtime-change: "Reviewers take a change of annotations or examples to leave behaviour alone, so a change of behaviour slips through in it."
explain.way.runtime-change: "Restore the code. If the change is meant, make it in a pull request of its own."

explain.why.missing-annotation: "A public function that is only partly typed is `Any` to its callers in the rest."
explain.way.missing-annotation: "Annotate each parameter and the result. `__init__` returns `None`, and `Any` will do where no type fits."

explain.why.missing-instance-attribute: "A public attribute is part of the class's API, and without a declaration each checker guesses its type."
explain.way.missing-instance-attribute: "Declare it in the class body, or begin its name with an underscore if it is new and internal."

explain.why.needless-annotation: "Nobody outside can call an inner function, so this project does not keep types for it."
explain.way.needless-annotation: "Remove the annotations of the inner function."

explain.why.annotation-style: "One way of writing types is quicker to read, and an underscore keeps a helper type out of the public API."
explain.way.annotation-style: "Put `None` last in a union, and begin an internal TypedDict's name with an underscore."

explain.why.typeddict-optional-keys: "A key that may be left out is not a key that may be `None`. Mixing them up rejects right calls."
explain.way.typeddict-optional-keys: "Use `total=False` or `NotRequired` for keys that may be absent, and `| None` only where `None` is a value."

explain.why.prefer-typeddict: "For a dict with a few fixed keys, a TypedDict lets editors offer the keys and checkers catch a misspelt one."
explain.way.prefer-typeddict: "Define a TypedDict as a class, with one line for each key. Keep `dict[str, Any]` if the keys are many or change."

explain.why.prefer-literal: "The function takes only a few strings. With `Literal`, a wrong one is caught before the code runs."
explain.way.prefer-literal: "List them in `Literal[...]`, or use the project's alias for them."

explain.why.prefer-abstract-param: "The function only reads this parameter, yet `list` or `dict` rejects a caller's tuple or other mapping."
explain.way.prefer-abstract-param: "Take `Sequence`, `Iterable` or `Mapping` from `collections.abc`."

explain.why.needless-any: "`Any` switches the checker off for a value and for all that is made from it, so the API is as good as unannotated."
explain.way.needless-any: "Declare the type that the code needs. Write `object` if any value will do, or a `TypeVar` if what comes in goes out."

explain.why.needs-newer-python: "Python evaluates this when the module is imported, and the oldest version that the project supports cannot."
explain.way.needs-newer-python: "Add `from __future__ import annotations`, use the older form, or take the name from `typing_extensions`."

explain.why.undeclared-import: "Someone who installs only what the project declares does not have this package, so the import fails for them."
explain.way.undeclared-import: "If only annotations need it, import it under `if TYPE_CHECKING:`. Otherwise add it to the project's dependencies."
