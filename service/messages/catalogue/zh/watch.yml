watch.row-added: "检查发现有一个文件仍有工作但没有未完成的任务，已新增 {first:code}。如果不需要，请划掉这一行。"
watch.rows-added: "检查发现一些文件仍有工作但没有未完成的任务，已新增 {first:code} 至 {last:code}。不需要的任务行请直接划掉。"
watch.no-new-work: "检查没有发现缺少任务的工作，因此没有新增任务行。"
watch.no-table: "这个看板没有带文件列的任务表格，因此没有新增任务行。请粘贴 `docent audit --format board` 输出的表格，然后评论 `/sync`。"
watch.no-audit: "无法检查默认分支，因此没有新增任务行。请解决下面的问题，然后再次评论 `/sync --audit`。"
watch.label.reason: 原因
