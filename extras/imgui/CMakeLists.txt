# Defines grebe::imgui, on the target imgui::imgui of the enclosing project or else an installed one.
if(NOT TARGET imgui::imgui)
    find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
    find_library(IMGUI_LIBRARY imgui)
    if(IMGUI_INCLUDE_DIR)
        file(STRINGS "${IMGUI_INCLUDE_DIR}/imgui.h" version REGEX "^#define IMGUI_VERSION_NUM")
        string(REGEX MATCH "[0-9]+" version "${version}")
    endif()
    if(NOT IMGUI_INCLUDE_DIR OR NOT IMGUI_LIBRARY OR version LESS 19280)
        message(STATUS "Dear ImGui 1.92.8 or later was not found, so there is no grebe::imgui")
        return()
    endif()
    add_library(imgui::imgui UNKNOWN IMPORTED GLOBAL)
    set_target_properties(imgui::imgui PROPERTIES
        IMPORTED_LOCATION "${IMGUI_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${IMGUI_INCLUDE_DIR}")

    # conda-forge's ImGui links an SDL2 that opens SDL3 by name when it starts. A sanitizer's dlopen
    # ignores the path that would find it, so it must be loaded already.
    if(GREBE_SANITIZE AND EXISTS "${GREBE_DEPS}/lib/libSDL3.so")
        target_link_libraries(imgui::imgui INTERFACE
            "-Wl,--push-state,--no-as-needed" "${GREBE_DEPS}/lib/libSDL3.so" "-Wl,--pop-state")
    endif()
endif()

add_library(grebe-imgui STATIC grebe_imgui.cpp)
add_library(grebe::imgui ALIAS grebe-imgui)
grebe_strict(grebe-imgui)
target_include_directories(grebe-imgui PUBLIC .)
target_link_libraries(grebe-imgui PUBLIC grebe::grebe imgui::imgui)
