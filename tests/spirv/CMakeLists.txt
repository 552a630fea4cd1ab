add_library(test-shaders STATIC shaders.c)
target_link_libraries(test-shaders PUBLIC test-support)
target_include_directories(test-shaders SYSTEM PUBLIC "${SPIRV_HEADERS_INCLUDE_DIR}")

foreach(name read reflect stage check_root)
    grebe_test(spirv-${name} ${name}.c)
    target_link_libraries(test-spirv-${name} PRIVATE test-shaders)
endforeach()
