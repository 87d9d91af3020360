docent_library(USES checks_system_disk service_config service_github service_http service_messages service_operations
  OpenSSL::Crypto)
docent_embed(manifest ../../../deploy app-manifest.json)
