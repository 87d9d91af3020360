cli.no_path: There is no {path:code} in the repository.
cli.not_checked: Not checked
cli.preexisting: Already failing at the base
cli.fix_at: "Fix, at line {line}:"
cli.fixed: "Findings fixed: {count}."
cli.fix_stale: "{path:code} is not as it was when it was checked, so nothing was changed. Run --fix without --head to fix the working tree."
cli.fix_unwritable: "Cannot write {path:code}: {error}."
cli.skipped_for: "Examples skipped for want of {capability:code}: {count}."
cli.summary: "Errors: {errors}. Notes: {notes}. With a fix: {fixable}. Examples: {passed} passed, {failed} failed, {skipped} skipped."
progress.reading: Reading the repository
audit.left_out: "Not counted in full: {path:code}."
audit.column.id: ID
audit.column.file: File
audit.column.unannotated: Unannotated APIs
audit.column.unconverted: Examples without prompts
audit.column.without_example: APIs without an example
cli.work_left: "Left to do in {path:code} ({count}): {names:codes}"
audit.column.failing: Failing examples
audit.column.claimant: Claimant
audit.column.pull: PR
audit.column.difficulty: Difficulty
audit.easy: easy
audit.medium: medium
audit.hard: hard
