target_sources(grebe PRIVATE arena.c log.c map.c message.c suggest.c text.c unicode.c)
