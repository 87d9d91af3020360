docent_library(USES service_config storage webhooks utf8proc::utf8proc)
