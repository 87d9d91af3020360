source.binary: 文件中含有 NUL 字节，应是二进制文件或 UTF-16 编码，Python 都无法读取。请保存为 UTF-8。
source.encoding: 文件不是有效的 {encoding:code} 编码。请保存为 UTF-8，或用 coding 行声明其编码。
source.lone_cr: 文件中有不带换行符的回车符，git 与 Python 对此的行号计算不同。请用 LF 或 CRLF 换行保存。
source.not_a_file: 这是符号链接或子模块，不是仓库中的普通文件。
source.too_large: 文件超过 {limit} MiB。
source.too_many: 本次改动包含 {count} 个 Python 文件，只检查了前 {limit} 个。
source.unparsable: 无法解析该文件：{error:code}。
source.syntax_error: Python 无法解析该文件：{error:code}。修正之前，文件中的其他内容都无法检查。
source.parser_failed: docent 的 Python 解析器出错：{detail:code}
engine.cancelled: 检查已取消。
engine.crashed: docent 在执行 {part:code} 时出错，与本次改动无关：{detail:code}
engine.unreadable: 无法读取已保存的请求或报告：{detail:code}
progress.checking: 正在检查 Python 文件：{count} 个
progress.verifying: 正在验证修改建议：{count} 条
