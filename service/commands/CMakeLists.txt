docent_library(USES checks_engine service_campaign_handlers service_messages service_review_fix service_worker storage webhooks)
docent_embed(rule_pages ../../docs/rules *.md)
