docent_library(USES checks_model utf8proc::utf8proc)
