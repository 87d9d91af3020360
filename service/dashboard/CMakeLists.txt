docent_library(USES checks_model service_campaign_notation service_config service_github service_http service_messages service_runners service_worker storage)
docent_embed(page page *.html *.css *.js *.json *.svg)
