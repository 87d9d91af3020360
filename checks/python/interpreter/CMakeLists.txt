docent_library(USES checks_model checks_system_sandbox checks_python_syntax checks_system_workspace)
docent_embed(probe probe *.py)
# Each tool's Python lies beside the C++ that starts it, and all share one folder of bytecode.
docent_embed(tool_probes ../../tools *.py)
