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
list(APPEND recording format.c state.c ${backend_recording} ${GREBE_BACKEND}/format.c)
set_source_files_properties(${recording} TARGET_DIRECTORY grebe PROPERTIES UNITY_GROUP recording)
set_target_properties(grebe PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# This is never built. It gives editors and clang-tidy a command for each file of that unit.
if(CMAKE_EXPORT_COMPILE_COMMANDS)
    add_library(grebe-recording OBJECT EXCLUDE_FROM_ALL ${recording})
    grebe_strict(grebe-recording)
    target_include_directories(grebe-recording PRIVATE .. "${PROJECT_SOURCE_DIR}/include")
    target_include_directories(grebe-recording SYSTEM PRIVATE "${VULKAN_HEADERS_INCLUDE_DIR}")
endif()
