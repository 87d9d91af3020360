docent_test(USES service_review)
