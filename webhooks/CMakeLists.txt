docent_library()
