welcome.first: 欢迎 {user:user} ，感谢你在本仓库提交第一个 PR！
welcome.again: 感谢 {user:user} 提交这个 PR！
welcome.what_happens: 每次推送后，docent 都会运行你改动的文档示例，并检查类型标注。发现问题时会在相应的代码行留言，多数还附有可一键提交的修改建议。完整报告见 `docent` 检查项，评论 `/help` 可查看所有命令。

review.error: 错误
review.note: 提示
review.details: 详情
review.one_remark: docent 对这次提交有 1 条新意见。
review.remarks: docent 对这次提交有 {count} 条新意见。
review.suggestions: 每条修改建议都已在副本上应用并重新检查过，可以在 **Files changed** 页面一并提交。
review.fix_command: 评论 `/fix` 可让 docent 提交全部修复；在某条意见下回复 `/explain` 可查看原因。
review.left_over: 为避免刷屏，另有 {count} 条意见只列在 `docent` 检查项中。
review.unanchored: 以下意见所在的行无法在 GitHub 上直接评论：
review.not_shown: 篇幅有限，另有 {count} 条未列出。运行 `docent review` 可查看全部。
review.same_as: 这与 {explained_at:code} 处是同一类问题。
review.shared_fix: 这几行上另一条评论中的修改建议会一并解决此问题。
review.fix_as_diff: 以下修改已在副本上应用并重新检查过：
review.fix_too_long: 修改内容过长，无法在此显示。运行 `docent review --fix` 即可应用。
review.fixed: 已在 {commit} 中修复。
review.withdrawn: 自 {commit} 起不再报告此问题。
review.dismissed: "已被 {user:code} 驳回。"
review.returned: 此问题在 {commit} 中再次出现。

check.title_running: 检查中
check.running: docent 正在运行改动的示例并检查类型。
check.title_cancelled: 已取消
check.cancelled: 检查结束之前，已有更新的提交，或 PR 已被关闭。
check.title_clean: 未发现问题
check.title_unchecked: "未检查：{parts:keys}"
check.title_part.examples: 部分示例
check.title_part.imports: "依赖 {modules} 的代码"
check.title_part.other: 部分文件或规则
check.title_part.types: 部分类型
check.title_findings: "{errors} 个错误，{notes} 条提示"
check.no_python: 本次改动没有需要检查的 Python 文件。
check.counts: 共检查 {files} 个 Python 文件。示例：{passed} 个通过，{failed} 个失败，{skipped} 个跳过。
check.skipped_for: 因没有具备 {capability:code} 的机器而跳过 {count} 个
check.not_checked: 未检查
check.preexisting: 本 PR 之前就已存在的问题
check.head_moved: 拉取代码期间，分支上又有了新的推送。
check.gave_up: docent 未能完成这次检查，这与本 PR 无关。维护者可以重新运行，你也可以评论 `/review`。
check.queue_gave_up: docent 未能检查这次合并，这与 PR 本身无关。重新加入合并队列即可再次检查。
check.rerun_label: 重新检查
check.rerun_description: 重新检查这个 PR
