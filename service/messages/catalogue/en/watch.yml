watch.row-added: "The audit found work in a file that had no open task, so I added {first:code}. Strike the row out if it is not wanted."
watch.rows-added: "The audit found work in files that had no open task, so I added {first:code} to {last:code}. Strike out any row that is not wanted."
watch.no-new-work: "The audit found no work that lacks a task, so I added no row."
watch.no-table: "I added no row, since this board has no task table with a column of files. Paste the table that `docent audit --format board` prints, and comment `/sync`."
watch.no-audit: "I could not audit the default branch, so I added no row. Mend the cause below, and comment `/sync --audit` again."
watch.label.reason: Cause
