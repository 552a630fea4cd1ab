target_sources(grebe PRIVATE reflection.c)
