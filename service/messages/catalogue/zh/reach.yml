reach.progress: 正在运行其他文件中的 {count} 个示例
reach.breaks: "对 {name:code} 的这处改动使原本能通过的示例失败：{examples:codes}。如果这些示例仍应成立，请修改代码；否则请在这次改动中一并更新它们。"
reach.breaks_more: "对 {name:code} 的这处改动使原本能通过的示例失败：{examples:codes}。改动之后另有 {more} 个示例也未通过。如果这些示例仍应成立，请修改代码；否则请在这次改动中一并更新它们。"
reach.label.statement: 其中第一个示例失败的语句
reach.label.never_ends: 其中第一个示例卡住、耗尽内存或使 Python 退出的语句
reach.left: "改动的代码影响到的示例超出了一次检查的上限（`examples.reach` 为 {limit}），因此只运行了关系最近的那些，还有 {count} 个没有运行。请运行项目自己的示例加以确认，或请维护者调高上限。"
