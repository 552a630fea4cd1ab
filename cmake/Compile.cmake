# Language levels, warnings and sanitizers for everything in this project, and how programs link.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_definitions(_POSIX_C_SOURCE=200809L)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

if(GREBE_SANITIZE)
    add_compile_options(-fsanitize=${GREBE_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -O1)
    add_link_options(-fsanitize=${GREBE_SANITIZE})
endif()

# Turns on the warnings that source is held to.
function(grebe_strict target)
    target_compile_options(${target} PRIVATE
        -Wpedantic -Wconversion -Wshadow -Wvla -Wundef -Wformat=2 -Wcast-qual -Wwrite-strings
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${GREBE_WERROR}>:-Werror>)
endfunction()

# grebe_program(NAME FOLDER SOURCE...) builds a program that uses Grebe into FOLDER of the build
# tree. It finds the libraries of GREBE_DEPS by a relative path, so it runs with no set-up.
function(grebe_program name folder)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE grebe::grebe)
    set(output "${PROJECT_BINARY_DIR}/${folder}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${output}")
    if(GREBE_DEPS)
        file(RELATIVE_PATH libraries "${output}" "${GREBE_DEPS}/lib")
        set_target_properties(${name} PROPERTIES
            BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/${libraries}")
    endif()
endfunction()

# grebe_find_library(NAME HEADER LIBRARY) defines the target deps::NAME in the calling folder.
function(grebe_find_library name header library)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY ${library} REQUIRED)
    add_library(deps::${name} UNKNOWN IMPORTED)
    set_target_properties(deps::${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

# Defines deps::spirv-tools. Some distributions have only its static library, which is C++.
function(grebe_find_spirv_tools)
    find_library(spirv-tools_LIBRARY NAMES SPIRV-Tools-shared SPIRV-Tools REQUIRED)
    grebe_find_library(spirv-tools spirv-tools/libspirv.h SPIRV-Tools)
    if(spirv-tools_LIBRARY MATCHES "\\.a$")
        set_target_properties(deps::spirv-tools PROPERTIES INTERFACE_LINK_LIBRARIES stdc++)
    endif()
endfunction()
