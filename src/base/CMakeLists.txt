target_sources(grebe PRIVATE arena.c log.c map.c text.c)
