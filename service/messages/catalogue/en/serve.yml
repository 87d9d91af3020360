service.config_unreadable: "{file:code} on the default branch cannot be read: it is a folder, or larger than 1 MB."
serve.folder_unusable: "The data folder {folder:code} cannot be used: {detail}. Set `DOCENT_DATA_DIR` to a folder that docent may write to."
serve.folder_in_use: Another docent is already serving from {folder:code}. Stop it, or give this one its own `DOCENT_DATA_DIR`.
serve.database_newer: "The database {file:code} was written by a newer docent ({detail}). Upgrade docent, or restore a backup from this version."
serve.database_unusable: "The database {file:code} cannot be opened: {detail}."
serve.app_unusable: "The GitHub App cannot be used: {detail}"
serve.cannot_listen: "Cannot listen on {address:code}: {detail}. Stop what is using it, or change `DOCENT_LISTEN`."
