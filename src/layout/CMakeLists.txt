target_sources(grebe PRIVATE half.c reflection.c type_name.c types.c)
