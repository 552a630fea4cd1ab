# grebe_example(NAME SOURCE...) builds build/examples/NAME, with its WGSL and GLSL sources embedded.
function(grebe_example name)
    set(sources ${ARGN})
    list(FILTER sources INCLUDE REGEX "\\.(c|cpp)$")
    grebe_program(example-${name} examples ${sources})
    grebe_strict(example-${name})
    set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
    foreach(file IN LISTS ARGN)
        if(file MATCHES "\\.wgsl$")
            grebe_embed_wgsl(example-${name} ${file})
        elseif(file MATCHES "\\.(vert|frag)$")
            grebe_embed_glsl(example-${name} ${file})
        endif()
    endforeach()
endfunction()

grebe_example(validate-layout validate_layout.c)
if(NOT GREBE_HAS_GPU)
    return()
endif()
grebe_example(compute compute.c compute.wgsl)

find_package(SDL3 CONFIG QUIET)
if(NOT SDL3_FOUND)
    message(STATUS "SDL3 was not found, so there are no graphical examples")
    return()
endif()
grebe_find_library(png png.h png)
add_library(example-common STATIC common/app.c common/options.c common/support.c)
grebe_strict(example-common)
target_include_directories(example-common PUBLIC .)
target_link_libraries(example-common PUBLIC grebe::grebe SDL3::SDL3 m PRIVATE deps::png)

# `make gallery` renders each of these to build/gallery/NAME.png.
add_custom_target(gallery)
function(grebe_graphical_example name)
    grebe_example(${name} ${ARGN})
    target_link_libraries(example-${name} PRIVATE example-common)
    add_custom_target(gallery-${name}
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/gallery"
        COMMAND example-${name} --headless --out "${PROJECT_BINARY_DIR}/gallery/${name}.png"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
    add_dependencies(gallery gallery-${name})
endfunction()

grebe_graphical_example(triangle triangle.c triangle.wgsl)
grebe_graphical_example(cube cube.c cube.wgsl)
grebe_graphical_example(cubes cubes.c cubes.wgsl)
grebe_graphical_example(particles particles.c particles.wgsl)
grebe_graphical_example(reload reload.c)
grebe_graphical_example(tunnel tunnel.c tunnel.vert tunnel.frag)

if(NOT TARGET grebe::imgui)
    message(STATUS "There is no grebe::imgui, and so no viewer")
    return()
endif()
grebe_find_library(assimp assimp/cimport.h assimp)
grebe_find_library(leptonica leptonica/allheaders.h leptonica)
grebe_find_library(meshoptimizer meshoptimizer.h meshoptimizer)
grebe_graphical_example(viewer viewer/main.c viewer/frame.c viewer/knot.c viewer/load.c
    viewer/model.c viewer/panel.cpp viewer/setup.c viewer/viewer.wgsl)
target_link_libraries(example-viewer PRIVATE
    grebe::imgui deps::assimp deps::leptonica deps::meshoptimizer)
if(GREBE_DEPS)
    # Its assimp needs its libstdc++, which the viewer loads but an older compiler does not link.
    target_link_options(example-viewer PRIVATE LINKER:--allow-shlib-undefined)
endif()
