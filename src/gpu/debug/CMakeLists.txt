target_sources(grebe PRIVATE
    addresses.c heap_index.c layer.c leaks.c lists.c ranges.c records.c walk.c)
