# grebe_embed_wgsl(TARGET FILE... [PREFIX TEXT] [ROOT DIR] [PACKAGES NAME=DIR...]) compiles each WGSL
# file into two headers that TARGET can include. For shaders/lit.wgsl:
#
#   "lit.h"       has its structs and their GREBE_LAYOUTs, from `grebe header`
#   "lit.wgsl.h"  includes that, and defines `uint32_t lit_wgsl[]`: SPIR-V with every entry point
#
# Both are made again when the file, anything that it imports, or the compiler changes.
function(grebe_embed_wgsl target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "PREFIX;ROOT" "PACKAGES")
    if(NOT GREBE_BUILD_TOOLS)
        message(FATAL_ERROR "grebe_embed_wgsl(${target}) needs GREBE_BUILD_TOOLS")
    endif()
    list(TRANSFORM given_PACKAGES PREPEND "--package=" OUTPUT_VARIABLE imports)
    if(given_ROOT)
        list(APPEND imports "--root=${given_ROOT}")
    endif()
    set(prefix "")
    if(given_PREFIX)
        set(prefix "--prefix=${given_PREFIX}")
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.shaders")
    file(MAKE_DIRECTORY "${folder}")
    foreach(source IN LISTS given_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source FILENAME name)
        cmake_path(GET source STEM LAST_ONLY stem)
        string(MAKE_C_IDENTIFIER "${name}" symbol)
        set(code "${folder}/${name}.code.h")
        add_custom_command(
            OUTPUT "${code}" "${folder}/${stem}.h"
            COMMAND grebe-cli compile "${source}" ${imports} --array "${symbol}" -o "${code}"
                    --depfile "${folder}/${name}.d"
            COMMAND grebe-cli header "${source}" ${imports} ${prefix} -o "${folder}/${stem}.h"
            DEPENDS "${source}" grebe-cli
            DEPFILE "${folder}/${name}.d"
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
            VERBATIM)
        target_sources(${target} PRIVATE "${code}" "${folder}/${stem}.h")
        file(CONFIGURE OUTPUT "${folder}/${name}.h" CONTENT "#pragma once
#include \"${stem}.h\"
#include \"${name}.code.h\"
")
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()
