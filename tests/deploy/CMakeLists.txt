docent_test(USES checks_process service_http OpenSSL::SSL)
