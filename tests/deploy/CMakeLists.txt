docent_test(USES checks_system_process service_http OpenSSL::SSL)
