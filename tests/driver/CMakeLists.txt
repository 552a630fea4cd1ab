# A system's own lavapipe may be too old, so only that of GREBE_DEPS will do.
find_library(LAVAPIPE_LIBRARY vulkan_lvp PATHS "${GREBE_DEPS}" PATH_SUFFIXES lib NO_DEFAULT_PATH)
find_package(Threads REQUIRED)

add_library(test-driver SHARED
    icd/adapter.c icd/control.c icd/entry.c icd/memory.c icd/objects.c icd/queue.c)
target_include_directories(test-driver PRIVATE .. "${PROJECT_SOURCE_DIR}/src")
target_include_directories(test-driver SYSTEM PUBLIC "${VULKAN_HEADERS_INCLUDE_DIR}")
target_compile_definitions(test-driver PRIVATE _GNU_SOURCE LAVAPIPE_LIBRARY="${LAVAPIPE_LIBRARY}")
target_link_libraries(test-driver PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# The loader shows the second only to programs that ask for portability drivers.
set(manifests "${CMAKE_CURRENT_BINARY_DIR}")
foreach(pair "driver;false" "portability;true")
    list(POP_FRONT pair name is_portability)
    file(GENERATE OUTPUT "${manifests}/${name}.json" CONTENT "{
    \"file_format_version\": \"1.0.1\",
    \"ICD\": {
        \"library_path\": \"./$<TARGET_FILE_NAME:test-driver>\",
        \"api_version\": \"1.4.0\",
        \"is_portability_driver\": ${is_portability}
    }
}
")
endforeach()

grebe_test_program(driver-absent absent.c)

# grebe_add_driver_test(NAME PROFILE COMMAND...) runs a command on the test driver, under core and
# synchronization validation.
function(grebe_add_driver_test name profile)
    if(NOT LAVAPIPE_LIBRARY)
        grebe_add_test(${name} test-driver-absent)
        return()
    endif()
    set(folder "${PROJECT_BINARY_DIR}/tests/driver")
    if(profile MATCHES portability)
        set(manifest "${folder}/portability.json")
    else()
        set(manifest "${folder}/driver.json")
    endif()
    grebe_add_test(${name} ${ARGN})
    set_property(TEST ${name} PROPERTY ENVIRONMENT "VK_DRIVER_FILES=${manifest}"
        GREBE_TEST_PROFILE=${profile} GREBE_VALIDATION=core GREBE_ADAPTER= LVP_POISON_MEMORY=1)
endfunction()

# grebe_add_profile_tests(NAME COMMAND...) runs a command on two GPUs that have, between them, each
# trait that the whole suite can run on.
function(grebe_add_profile_tests name)
    grebe_add_driver_test(gpu-${name}.desktop
        discrete,mappable,distinct-addresses,queue-families,strict-alignment,few-allocations ${ARGN})
    grebe_add_driver_test(gpu-${name}.frugal
        discrete,non-coherent,queue-families,coarse-copies,low-limits,no-options,portability ${ARGN})
endfunction()

get_property(suite GLOBAL PROPERTY GREBE_GPU_SUITE)
foreach(name IN LISTS suite)
    grebe_add_profile_tests(${name} test-gpu-${name})
endforeach()

# grebe_driver_test(NAME SHADER...) builds NAME.c, which chooses its own profiles and talks to the
# driver, with files from ../gpu/shaders.
function(grebe_driver_test name)
    grebe_test_program(driver-${name} ${name}.c)
    target_link_libraries(test-driver-${name} PRIVATE gpu-fixture test-driver)
    set_property(TARGET test-driver-${name} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/driver")
    list(TRANSFORM ARGN PREPEND ../gpu/shaders/)
    grebe_embed_glsl(test-driver-${name} ${ARGN})
    grebe_add_driver_test(driver-${name} "" test-driver-${name})
endfunction()

grebe_driver_test(swapchain)
grebe_driver_test(adapters shape.vert color.frag far_output.vert at_offset.frag)
grebe_driver_test(limits shape.vert color.frag subgroup.frag targets.frag)
grebe_driver_test(heaps scale.comp)
grebe_driver_test(records scale.comp shape.vert color.frag)
grebe_driver_test(faults scale.comp shape.vert color.frag)
