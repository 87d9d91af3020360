docent_library(USES checks_model checks_system_sandbox checks_python_syntax checks_system_workspace)
docent_embed(probe probe *.py)
