# grebe_embed_glsl(TARGET FILE...) compiles each GLSL file to SPIR-V in a header that TARGET can
# include: shaders/lit.frag becomes "lit.frag.h", which defines `uint32_t lit_frag[]`.
function(grebe_embed_glsl target)
    find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.shaders")
    file(MAKE_DIRECTORY "${folder}")
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source FILENAME name)
        cmake_path(GET source PARENT_PATH source_folder)
        string(MAKE_C_IDENTIFIER "${name}" symbol)
        # glslang's own depfile breaks on a path with a space.
        file(GLOB includes "${source_folder}/*.glsl" "${PROJECT_SOURCE_DIR}/include/grebe/*.glsl")
        add_custom_command(
            OUTPUT "${folder}/${name}.words"
            COMMAND "${GLSLANG}" --quiet --target-env vulkan1.3 "-I${PROJECT_SOURCE_DIR}/include"
                    -x -o "${folder}/${name}.words" "${source}"
            DEPENDS "${source}" ${includes}
            VERBATIM)
        target_sources(${target} PRIVATE "${folder}/${name}.words")
        file(CONFIGURE OUTPUT "${folder}/${name}.h" CONTENT "#pragma once
#include <stdint.h>
static const uint32_t ${symbol}[] = {
#include \"${name}.words\"
};
")
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()
