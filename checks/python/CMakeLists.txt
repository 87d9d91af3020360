docent_library(USES checks_model checks_sandbox checks_source checks_workspace)
docent_embed(probe probe *.py)
