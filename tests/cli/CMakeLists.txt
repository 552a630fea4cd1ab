if(NOT GREBE_BUILD_TOOLS)
    return()
endif()
find_path(GLM_INCLUDE_DIR glm/glm.hpp)

add_library(cli-program STATIC program.c)
target_link_libraries(cli-program PUBLIC test-support deps::jansson)
target_compile_definitions(cli-program PUBLIC
    GREBE_PROGRAM="$<TARGET_FILE:grebe-cli>"
    GREBE_HAS_GPU=$<BOOL:${GREBE_HAS_GPU}>
    C_COMPILER="${CMAKE_C_COMPILER}"
    CXX_COMPILER="${CMAKE_CXX_COMPILER}"
    GLM_INCLUDE_DIR="$<$<BOOL:${GLM_INCLUDE_DIR}>:${GLM_INCLUDE_DIR}>")

set(tests usage schema object corpus)
# A sanitizer reserves more address space than this test allows.
if(NOT GREBE_SANITIZE)
    list(APPEND tests limits)
endif()

foreach(name IN LISTS tests)
    grebe_test(cli-${name} ${name}.c)
    target_link_libraries(test-cli-${name} PRIVATE cli-program test-shaders)
    add_dependencies(test-cli-${name} grebe-cli)
endforeach()
