source.binary: The file holds NUL bytes, so it is binary or UTF-16. Python reads neither; save it as UTF-8.
source.encoding: The file is not valid {encoding:code}. Save it as UTF-8, or name its encoding in a coding line.
source.lone_cr: The file has a carriage return with no line feed after it, which git and Python count differently. Save it with LF or CRLF line ends.
source.not_a_file: This is a link or a submodule, not a file of the repository.
source.too_large: The file is larger than {limit} MiB.
source.too_many: The change has {count} Python files. Only the first {limit} were checked.
source.unparsable: "The file cannot be parsed: {error:code}."
source.syntax_error: "Python cannot parse this file: {error:code}. Nothing else in it can be checked until that is fixed."
source.parser_failed: "docent's Python parser failed: {detail:code}"
engine.cancelled: The check was cancelled.
engine.crashed: "docent failed in {part:code}, which is no fault of this change: {detail:code}"
engine.unreadable: "A stored request or report cannot be read: {detail:code}"
progress.checking: "Checking Python files: {count}"
progress.verifying: "Verifying fixes: {count}"
