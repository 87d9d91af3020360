examples.progress: "Running examples: {count}"
examples.label.shown: Expected (shown in the example)
examples.label.real: Actual
examples.label.traceback: Error
examples.label.before: Before this change
examples.label.stand_in: docent's own runner stood in for the project's, so this is only a note. Run the example with the project's runner to be sure. Missing here
examples.label.page_not_run: The project does not run this example, so this is only a note. To have docent enforce it, add to docent.yml
examples.label.neighbours: This is only a note, since nothing runs this file's examples and many were broken before. Of those tried, failing at the base
examples.preexisting_total: "Only the first failures that the base has too are listed. In all: {count}."
examples.stood_in: "docent's own runner stood in for {tools:code}. Install that in the environment to have failures count as errors."

# Why examples were not checked
examples.missing_dependency: "{module:code} is not installed, so what needs it was not run. To install it: {command:code}"
examples.missing_in_environment: "The environment {environment:code} has no {module:code}, so what needs it was not run. The operator can add {package:code} to its requirements and rebuild it: {command:code}"
examples.missing_in_automatic: "{module:code} is not installed, so what needs it was not run. A maintainer can declare {package:code} among the project's test dependencies or, if it is declared and could not be had, name an environment that has it in docent.yml."
examples.missing_without_environment: "{module:code} is not installed, so what needs it was not run. On a pull request this is for docent's operator, not the contributor: run `docent env create NAME requirements.txt` and set `environment: NAME` in docent.yml. On your own machine, run `pip install` {package:code} in the project's environment and activate it."
examples.unusable_dependency: "Examples were not run, because a dependency is missing or has another version: {error:code}. Install the versions that the project asks for, for example with `pip install .`."
examples.generated_module: "Examples were not run, because {module:code} is not in the repository. If a build makes it, install the built package in the environment (`pip install .`), and docent will use it."
examples.not_installed: "Examples were not run, because the code asks for a package's metadata: {error:code}. Install that package in the environment (`pip install .`)."
examples.old_python: "Examples were not run, because the code needs a newer Python than {version}: {error:code}. Use an environment with a newer one."
examples.needs_network: "An example needs the network, which the sandbox does not have: {error:code}"
examples.needs_machine: "An example needs a program or a writable folder that the sandbox does not have: {error:code}"
examples.setup_failed: "Examples were not checked, because their set-up failed: {error:code}"
examples.other_setup: "An example failed, but it is not held against this change: the project runs its examples, and yet the one at {place:code} fails here before the change too. So docent's set-up is not the project's. Use an environment with the versions and plug-ins of the project's CI, or supply what is missing under `examples.setup` in docent.yml."
examples.slow_at_base: "The example at {place:code} runs out of time before this change too, so it was not checked. Raise `examples.timeout` in docent.yml."
examples.supplied_name: "An example uses {name:code}, which the project's tests may supply. Define it under `examples.setup` in docent.yml to have the example checked."
examples.import_failed: "Examples were not run, because the module cannot be imported here: {error:code}"
examples.import_timed_out: Examples were not run, because importing the module, or a conftest.py above it, took too long.
examples.template: "The docstring of {name:code} is a template that is filled in on import, so its example was not run."
examples.base_not_run: "The example of {name:code} fails, but it could not be run at the base, so the failure may be older than this change."
examples.fails_by_chance: "The example of {name:code} fails in some runs and passes in others. It draws random numbers at the base too, so the failure may be older than this change."
examples.shared_stream: "The example of {name:code} draws from a generator that is seeded once, on import, so its output depends on the examples that run before it. Set a seed in the example to have it checked."
examples.runner_timed_out: The examples took too long in all, and the rest were not run.
examples.runner_out_of_memory: The examples used too much memory, and the rest were not run.
examples.runner_ended: The example runner was stopped before it had run every example.
examples.runner_failed: "The example runner failed, which is no fault of this change: {detail:code}"

wrong_output.differs: The output in this example differs from what it really prints. If the actual output is right, put it in the example; if not, the code or the call needs fixing.
wrong_output.unshown: This statement gives output, but the example shows none, so the project's doctest run fails. Show the output below it, or assign the result to a name.
wrong_output.nothing: The example shows output here, but the statement prints nothing. Print the value, or remove the output.
wrong_output.address: "The actual output holds a memory address, which changes from run to run. Print something stable, or write `...` for the address and add `# doctest: +ELLIPSIS`."
wrong_output.other_exception: The statement raises an exception whose type or text differs from the one shown. Correct the last lines of the traceback, or the code.
wrong_output.no_exception: The example shows an exception here, but the statement raises none. Correct the example, or the code that should raise.
wrong_output.code_changed: "The example of {name:code} passed before this change and now prints something else. Either may be wrong: fix the code if the result should not have changed, or else update the example."
wrong_output.page_changed: This example passed before, and now prints something else. Look at what this change did to the examples above it or to the code, and correct that or the output here.
wrong_output.no_testoutput: This code prints something, but no `testoutput` follows it, so Sphinx's doctest run fails. Add one with the actual output, or print nothing.
wrong_output.other_message: The exception's message differs from the one shown. Sphinx compares only its type, so nothing fails, but readers see the wrong text. Correct the last line of the traceback.
wrong_output.preexisting: The output in the example of {name:code} differs from what it really prints, as it did before this change.

example_raises.exception: This statement raises {type:code}, so the example stops here. Fix it so that a reader can run it as written; if the exception is the point, show its traceback below the statement.
example_raises.code_changed: "The example of {name:code} ran before this change and now raises {type:code}. Either may be wrong: fix the code, or update the example."
example_raises.preexisting: The example of {name:code} raises {type:code}, and it failed before this change too.
example_raises.timeout: The example was still running this statement at the time limit ({seconds} s), and was stopped. Look for a loop that never ends, or make the example smaller.
example_raises.crash: Python ended while it ran this statement ({detail}). An example must run to its end.
example_raises.memory: This statement reached the sandbox's memory limit, so the example was stopped. Look for something that grows without end, or use smaller data.
example_raises.page_changed: "This example ran before, and now raises {type:code}. Look at what this change did to the examples above it or to the code, and correct that or this example."
example_raises.requires: "`+REQUIRES` is xdoctest's, and this project's runner cannot read an example that has it. Here, write `# doctest: +SKIP` after each statement that cannot run everywhere. Under pytest, the example can instead start with `pytest.importorskip(...)`, or call `pytest.skip(...)` under an `if`."
example_raises.flood: This statement prints millions of characters, so the example was stopped. Print a small part of the result.
example_raises.malformed: "The runner cannot read this example: {detail:code}. Start each statement with `>>> `, keep output in line with its prompt, and use only directives that the project's runner knows."
example_raises.syntax: "This is not valid Python: {detail:code}. Readers copy examples, so they must parse even where they are skipped."
example_raises.import: With this change {module:code} can no longer be imported, so none of its examples can run. The error below shows where it fails.
example_raises.import_ends: With this change, importing {module:code} hangs or ends Python, so none of its examples can run. Move that work into a function.

undefined_name.unbound: Nothing in this example defines {name:code}, so a reader who runs it gets a `NameError`. Import or define it first, or correct its spelling.
undefined_name.not_imported: This example uses {name:code} without importing it, so a reader who runs it gets a `NameError`. Add {statement:code} at its top.
undefined_name.method: "{name:code} is a method of {class:code}, not a function of the module, so this line fails. Call it through its class."
undefined_name.import: "{module:code} has nothing named {name:code}, so this import fails. Import it from where it is now, or correct the name."

missing_prompt.block: This example has no `>>>` prompts, so it is never run and nobody learns when it breaks. Start each statement with `>>> ` and each further line with `... `, and show the output below.
missing_prompt.statement: This code has no `>>>` prompt, so the runner takes it for text and never runs it. Add the prompt.
missing_prompt.continuation: The statement goes on over several lines, and each after the first must start with `... `. Without that, the runner does not read them as one statement.
missing_prompt.unmarked: Start each further line of this statement with `... `. xdoctest runs it without, but readers and other tools take those lines for output.
missing_prompt.space: A prompt needs a space after `>>>`. Without it, the runner does not read the line as a statement.

lost_indentation.moved: Adding the prompts moved {statement:code} to another level of nesting, so the example no longer does what it did. Restore the indentation, with `... ` before each line inside a block.

seed_misuse.varies: The output of this statement differs from run to run, so the one shown cannot be checked. Seed the random generator first, sort a set before printing it, or show something that does not change.
seed_misuse.needless: The example passes with other seeds too, so nothing that it shows needs this one. Remove the seed, or show the result that it fixes.

dead_branch.never_runs: "This branch never ran, so the `assert` or `print` in it checks nothing (such branches in this statement: {count}). Choose input that reaches it, or remove it."

example_layout.no_blank_line: A `code-block` needs a blank line before its code. Without one, Sphinx takes the code for arguments and leaves the example out of the documentation.
example_layout.indented_output: The output is indented further than the real output is. Line it up with the `>>>` above it, as a Python session shows it.
example_layout.wide_indent: This example is indented with full-width or no-break spaces, which Python takes for text, so doctest does not find it. Indent it with ordinary spaces.

missing_output.unshown: This statement prints something, but the example shows no output, so nothing is compared. Show the output on the next line.
missing_output.stranded: The runner does not take the lines below for this statement's output, so nothing is compared. Put them directly under the `>>>`, with no blank line and no prompt.
missing_output.after_assignment: An assignment prints nothing, so the output below it belongs to no statement. Print {name:code} first.
missing_output.orphan: This output follows no statement, so nothing is compared with it. Put it directly below the statement that prints it, or remove it.

output_as_comment.comment: The result is given in a comment, which no runner compares, so it can go stale unnoticed. Show it as output on the line below the statement.

missing_directive.old_comment: The runner does not know this old form of comment, so the example runs even where it cannot work. Write {directive:code} instead.
missing_directive.needs: This statement needs {capability:code}, which not every machine has. Start the example with {directive:code}, so that it runs only where it can.

skip.names_capability: "`SKIP` turns this example off on every machine, though its reason is only what a machine may lack. With {directive:code} on a line of its own, it is checked wherever it can run."
skip.sibling_requires: This `SKIP` does not say what is wrong, and other examples in this file use {directive:code}. If this one has the same need, use that, so that it is checked wherever it can run; if not, give the real reason.
skip.no_reason: "This `SKIP` gives no reason, so nobody can tell when to remove it. Make the example run if you can; if not, say why: `+SKIP('the reason')`."

forbidden_import.used: This project's examples may not import {module:code}. Rewrite the example with what replaces it.
forbidden_import.unused: This project's examples may not import {module:code}, and this one does not use it. Remove the import.

comment_spacing.no_space: Put a space after the `#` that starts a comment, as PEP 8 asks.
