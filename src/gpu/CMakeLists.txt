target_sources(grebe PRIVATE
    adapter.c address_map.c commands.c copy.c device.c draw.c format.c frame.c handles.c heap.c
    lifetime.c malloc.c memory.c pass.c pipeline.c pipeline_cache.c pool.c queue.c sampler.c
    scratch.c shader.c state.c swapchain.c texture.c timer.c view.c)
add_subdirectory(debug)
add_subdirectory(${GREBE_BACKEND})

# Recording a command costs a driver a few nanoseconds, so a call across the back-end seam shows.
# Both sides of it compile as one unit, in which GB_FLATTEN makes each command one function.
set(recording commands.c copy.c draw.c pass.c)
list(TRANSFORM recording PREPEND ${GREBE_BACKEND}/ OUTPUT_VARIABLE backend_recording)
set_source_files_properties(${recording} format.c state.c ${backend_recording}
    ${GREBE_BACKEND}/format.c TARGET_DIRECTORY grebe PROPERTIES UNITY_GROUP recording)
set_target_properties(grebe PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
