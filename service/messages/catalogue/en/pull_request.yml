welcome.first: Welcome, {user:user}, and thank you for your first pull request here!
welcome.again: Thank you for this pull request, {user:user}!
welcome.what_happens: >-
  On every push, docent runs the docstring examples and checks the type annotations that you changed. If it
  finds something it comments on the line, often with a fix that you can commit with one click. The full
  report is in the `docent` check, and `/help` lists the commands.

review.error: Error
review.note: Note
review.details: Details
review.one_remark: docent has one new remark on this commit.
review.remarks: docent has {count} new remarks on this commit.
review.suggestions: Each suggestion was applied to a copy and checked again. You can commit them together from **Files changed**.
review.fix_command: Comment `/fix` to have docent commit all fixes, or reply `/explain` to a remark for its reason.
review.left_over: "Remarks that are only in the `docent` check, to keep this page readable: {count}."
review.unanchored: "GitHub takes no comment on the lines of the following:"
review.not_shown: "Not shown for lack of space: {count}. `docent review` prints them all."
review.same_as: This is the same kind of problem as at {explained_at:code}.
review.shared_fix: The suggestion in the other comment on these lines fixes this too.
review.fix_as_diff: "This fix was applied to a copy and checked again:"
review.fix_too_long: The fix is too long to show. `docent review --fix` applies it.
review.fixed: ✅ Fixed in {commit}.
review.withdrawn: No longer reported as of {commit}.
review.dismissed: "Dismissed by {user:code}."
review.returned: This is back in {commit}.

check.title_running: Checking
check.running: docent is running the changed examples and checking the types.
check.title_cancelled: Cancelled
check.cancelled: A newer commit was pushed, or the pull request was closed, before this check ended.
check.title_clean: No problems found
check.title_unchecked: "Not checked: {parts:keys}"
check.title_part.examples: some examples
check.title_part.imports: "uses of {modules}"
check.title_part.other: some files or rules
check.title_part.types: some types
check.title_findings: "Errors: {errors}, notes: {notes}"
check.no_python: This change has no Python file to check.
check.counts: "Python files checked: {files}. Examples: {passed} passed, {failed} failed, {skipped} skipped."
check.skipped_for: "Skipped for want of a machine with {capability:code}: {count}"
check.not_checked: Not checked
check.preexisting: Already failing before this pull request
check.head_moved: The branch was pushed to while it was being fetched.
check.gave_up: docent could not finish this check, which is no fault of this pull request. A maintainer can re-run it, or you can comment `/review`.
check.queue_gave_up: docent could not check this merge, which is no fault of the pull request. Add it to the queue again for another check.
check.rerun_label: Re-run
check.rerun_description: Check this pull request again
