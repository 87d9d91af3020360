docent_library(USES checks_model yaml-cpp::yaml-cpp utf8proc::utf8proc)
docent_embed(catalogue catalogue *.yml)
