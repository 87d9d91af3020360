find_package(Iconv REQUIRED)
docent_library(USES checks_model Iconv::Iconv utf8proc::utf8proc)
