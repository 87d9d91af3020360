typing.progress: "Checking types"
typing.mypy_says: mypy says
typing.crashed: "{tool} crashed, so types were not checked: {cause:code}"
typing.timed_out: "{tool} did not finish within {seconds} seconds, so types were not checked."
typing.out_of_memory: "{tool} ran out of memory, so types were not checked."
typing.unreadable: "mypy cannot read this file: {cause:code}. It checked the others without knowing what this one defines."
typing.unreadable_example: "mypy cannot read one of this file's examples: {cause:code}."
typing.unusable_plugin: "The mypy plugin {plugin:code} could not be loaded, so mypy ran without it: {cause:code}"
typing.no_baseline: "{tool} could not check this file as it was before the change, so its errors on unchanged lines are left out."
typing.unresolved_imports: "The import of {modules:codes} is found neither in the repository nor among the installed packages, so its uses were not type-checked. Check the spelling. If it is a new dependency, whoever runs docent can add it with `python -m pip install` or `docent env create`."
typing.unresolved_imports_automatic: "The import of {modules:codes} is found neither in the repository nor among the dependencies that docent installed, so its uses were not type-checked. Check the spelling. If it is a new dependency, declare it in the project, and a maintainer can then comment `/ok-to-test`."
typing.unresolved_imports_in: "The import of {modules:codes} is found neither in the repository nor in the environment {environment:code}, so its uses were not type-checked. Check the spelling. If it is a new dependency, the operator can add it to that environment's requirements and run `docent env create` again."
typing.pyright_says: "pyright says"
typing.pyrefly_says: "pyrefly says"
typing.ty_says: "ty says"
typing.stood_in: "{tool} crashed: {cause:code}. pyright checked the types in its place. If the project runs {tool}, see whether it crashes there too."
typing.not_installed: "{tool} is neither in the project's environment nor among docent's tools, so types were not checked. Whoever runs docent can add it to the environment."
typing.unusable_settings: "This version of mypy refuses the project's settings, so it ran without them and only advised. Whoever runs docent can add the project's own mypy to the environment."

type_error.here: "{tool} finds a type error here that was not there before this change. Make the code and its annotations agree. If both are right, narrow the type with a check, `cast` it, or end the line with {ignore:code}."
type_error.advisory: "{tool} cannot follow the types here, although the code may run well. An annotation, or a new name for a value of another type, would settle it."
type_error.from_annotation: "{name:code} is now annotated {annotation:code}, but code that this change did not touch uses it as something else. Most likely the annotation is what needs correcting. If it is right, go to the line below and narrow the type with a check, `cast` it, or end the line with {ignore:code}."
type_error.from_result: "{name:code} is now declared to return {annotation:code}, but code that this change did not touch returns or expects something else. Most likely the annotation is what needs correcting. If it is right, go to the line below and narrow the type with a check, `cast` it, or end the line with {ignore:code}."
type_error.elsewhere: "This line is unchanged, but {tool} accepted it before this change and rejects it now. Something it depends on has changed; update the line, or undo that."
type_error.uncovered: "{tool} knows little of a function until it has annotations. Now that this one has them, {tool} finds a problem that was already in its body. Fix it, annotate the variable that it names, or end the line with {ignore:code}."
type_error.preexisting: "{tool} finds a problem here that is older than this change."
type_error.doubted: "{tool} finds that the code does not fit {annotation:code}, the annotation of {name:code}. See which is right. If both are, go to the line below and narrow the type with a check, `cast` it, or end the line with {ignore:code}."
type_error.cannot_follow: "{annotation:code} agrees with what the code shows of {name:code}, so keep it. But {tool} cannot see that this line is safe. Correct the line if it is not; otherwise narrow the type with a check, `cast` it, or end the line with {ignore:code}."
type_error.users_lag: "{annotation:code} agrees with what the code shows of {name:code}, so keep it. But code elsewhere no longer passes {tool}. Update the lines below, or there narrow the type with a check, `cast` it, or end the line with {ignore:code}."
type_error.untyped_helper: "{name:code} goes through {helper:code}, which does not declare its result, so {tool} still takes it for {annotation:code} on the lines below. Annotate the result of {helper:code}, or keep that result in a variable of its own."
type_error.from_signature: "With this signature, files that this change did not touch no longer pass {tool}. Update the lines below, or keep the signature compatible with them."
type_error.module_gone: "This change removes {module:code}, which this line imports, so the import now fails. Import from its new place, or keep the module."
type_error.name_gone: "After this change {module:code} no longer has {name:code} at run time, so this import fails. Import it from where it is now, or keep it there."
type_error.idle_ignore: "After this change the ignore comment on this line hides nothing, and the project has {tool} fail on that. Remove the comment, unless the line is meant to be refused: then an annotation has become too wide."

generic_arity.too_few: "{generic:code} needs {count} type arguments, as in {example:code}, but {annotation:code} gives fewer. Add what is missing; `Any` will do where it varies."
generic_arity.too_many: "{annotation:code} has too many type arguments: {generic:code} takes at most {count}, as in {example:code}. Join alternatives with `|`, and list a callable's parameters in brackets of their own."
generic_arity.one_element_tuple: "{annotation:code} means a tuple of exactly one {element:code}, but {evidence:code} deals in any number of them. Add `, ...` for a tuple of any length."
generic_arity.longer_in_examples: "{annotation:code} means a tuple of exactly one {element:code}, but it was a {evidence:code} when the examples ran. Add `, ...` for a tuple of any length."
generic_arity.by_mypy: "This generic has the wrong number of type arguments: {error:code}. Give it one for each type variable in its definition."

invalid_annotation.meant: "{written:code} is not a type, so type checkers reject it as an annotation. Write {meant:code}."
invalid_annotation.not_a_type: "{written:code} is a value, not a type. Name the type of the value instead, or use `Literal[...]` for one exact value."
invalid_annotation.by_mypy: This annotation is not a type. Name the class of the value, not a function or module that makes it.
invalid_annotation.undefined: This annotation uses a name that the file does not define. Import it, or correct its spelling.
invalid_annotation.equals_for_colon: "`=` sets {name:code} to the type {type:code} itself instead of declaring its type. An annotation is written with a colon."

example_fails_mypy.edited: "This example does not type-check, so a reader who copies it gets mypy's error. Correct the example or the annotations it relies on. If both are right, end the line with a `# type: ignore[...]` that names {code:code}."
example_fails_mypy.untouched: This example is unchanged and used to type-check, but no longer does. Either the new annotations are too narrow for what it shows, or it needs updating.

type_ignore_misuse.unneeded: "mypy finds nothing wrong on this line, so the `# type: ignore` could only hide a later mistake. Remove it."
type_ignore_misuse.unneeded_codes: mypy reports no {codes:codes} on this line. Keep only the codes that are needed.
type_ignore_misuse.no_code: "A bare `# type: ignore` hides every error on its line, later ones too. Name the one it is for: {codes:code}."

bare_generic.no_arguments: "With no type arguments on {names:codes}, neither readers nor mypy can tell what is inside. Add them, as in {example:code}; `Any` will do where the contents vary."

legacy_typing_form.use: "{old:code} is the old spelling. Every Python that this project supports accepts {new:code} here."
legacy_typing_form.import: "`typing` keeps {names:codes} only for old code. Import from {home:code} instead."

type_only_at_runtime.import: "Only annotations use {names:codes}, and Python does not evaluate them here. Import under `if TYPE_CHECKING:`, which costs no time at start-up and cannot cause an import cycle."
type_only_at_runtime.typed_dict: "Only annotations use {name:code}, and the module does not export it. Define it under `if TYPE_CHECKING:`, so that it does not exist at run time."

needs_newer_python.annotation: "The project supports Python {version}, which evaluates {written:code} at run time, and fails. Add `from __future__ import annotations`."
needs_newer_python.early: "Before 3.14, Python evaluates an annotation as soon as it meets it, and {written:code} is not defined at run time by then, so it raises `NameError`. Add `from __future__ import annotations`, or put the annotation in quotes."
needs_newer_python.grammar: "The project supports Python {version}, which cannot parse {written:code}, so the import fails there. Write it without the newer syntax: with a `TypeVar`, say, or a plain assignment for an alias."
needs_newer_python.value: "The project supports Python {version}, which cannot evaluate {written:code}. Write it as that version can, with `Optional`, `Union` or `List` from `typing`, or a name from `typing_extensions`."
needs_newer_python.name: "The project supports Python {version}, which has no {written:code}, so the import fails there. Take it from `typing_extensions`: under `if TYPE_CHECKING:` if only annotations use it, or else as a declared dependency."
needs_newer_python.module: "The project supports Python {version}, which has no module {written:code}, so the import fails there. Put it behind a test of `sys.version_info`, with a backport for older versions."

undeclared_import.for_types: "{file:code} declares no dependency that brings {package:code} on every Python, so this import fails for some who install the project. Only annotations use it: import it under `if TYPE_CHECKING:`."
undeclared_import.needed: "{file:code} declares no dependency that brings {package:code} on every Python, so this import fails for some who install the project. Declare it there, or import it only where it is used."
