docent_library(USES service_config storage webhooks)
