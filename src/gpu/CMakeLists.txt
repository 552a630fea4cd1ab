target_sources(grebe PRIVATE
    adapter.c address_map.c commands.c copy.c device.c draw.c format.c frame.c handles.c heap.c
    lifetime.c malloc.c memory.c pass.c pipeline.c pipeline_cache.c pool.c queue.c sampler.c
    scratch.c shader.c state.c swapchain.c texture.c timer.c view.c)
add_subdirectory(debug)
add_subdirectory(${GREBE_BACKEND})
