docent_library(USES checks_model service_messages yaml-cpp::yaml-cpp utf8proc::utf8proc)
