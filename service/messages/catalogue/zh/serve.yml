service.config_unreadable: 无法读取默认分支上的 {file:code}：它是一个目录，或大小超过 1 MB。
serve.folder_unusable: 无法使用数据目录 {folder:code}：{detail}。请把 `DOCENT_DATA_DIR` 设为 docent 可写入的目录。
serve.folder_in_use: 已有另一个 docent 在使用 {folder:code}。请先停止它，或为本实例另设 `DOCENT_DATA_DIR`。
serve.database_newer: 数据库 {file:code} 由更新版本的 docent 写入（{detail}）。请升级 docent，或恢复本版本的备份。
serve.database_unusable: 无法打开数据库 {file:code}：{detail}。
serve.app_unusable: 无法使用该 GitHub App：{detail}
serve.cannot_listen: 无法监听 {address:code}：{detail}。请停止占用该地址的程序，或修改 `DOCENT_LISTEN`。
