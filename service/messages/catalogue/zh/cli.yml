cli.no_path: 仓库中没有 {path:code}。
cli.not_checked: 未检查
cli.preexisting: 改动之前就已失败
cli.fix_at: 修改建议（第 {line} 行）：
cli.fixed: 已修复 {count} 处问题。
cli.fix_stale: "{path:code} 与检查时的内容不一致，因此未做任何修改。要修复工作区，请去掉 --head 再运行 --fix。"
cli.fix_unwritable: 无法写入 {path:code}：{error}。
cli.skipped_for: 因缺少 {capability:code} 而跳过的示例：{count} 个。
cli.summary: 错误 {errors} 处，建议 {notes} 条，其中 {fixable} 处可自动修复。示例：通过 {passed} 个，失败 {failed} 个，跳过 {skipped} 个。
progress.reading: 正在读取仓库
audit.left_out: "{path:code} 未能完整统计。"
audit.column.id: 序号
audit.column.file: 文件
audit.column.unannotated: 未标注 API 数量
audit.column.unconverted: 未转换示例数量
audit.column.without_example: 缺少示例的 API 数量
cli.work_left: "{path:code} 中还有 {count} 处未完成：{names:codes}"
audit.column.failing: 失败示例数量
audit.column.claimant: 认领人
audit.column.pull: PR 链接
audit.column.difficulty: 难度
audit.easy: 简单
audit.medium: 中等
audit.hard: 困难
