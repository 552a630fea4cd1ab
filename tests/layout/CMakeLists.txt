add_library(test-layout-support STATIC support.c)
target_link_libraries(test-layout-support PUBLIC test-support deps::jansson)

find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)

# Some of these tests build users' programs against the library.
if(GREBE_SANITIZE)
    set(link_flags -fsanitize=${GREBE_SANITIZE})
endif()
target_compile_definitions(test-layout-support PUBLIC
    C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}"
    GLSLANG="${GLSLANG}" LIBRARY="$<TARGET_FILE:grebe>"
    LINK_FLAGS="${link_flags}")
find_program(CLANG clang)
# One compiler's sanitizer runtime does not serve another's code.
if(CLANG AND NOT GREBE_SANITIZE AND NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    target_compile_definitions(test-layout-support PUBLIC CLANG="${CLANG}")
endif()

foreach(name cases find header macro oracle rules scale uniform)
    grebe_test(layout-${name} ${name}.c)
    target_link_libraries(test-layout-${name} PRIVATE test-layout-support)
endforeach()
