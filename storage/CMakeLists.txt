docent_library(USES SQLiteCpp)
docent_embed(migrations migrations *.sql)
