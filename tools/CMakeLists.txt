grebe_find_library(jansson jansson.h jansson)
grebe_find_library(dw elfutils/libdwfl.h dw)

grebe_program(grebe-cli .
    main.c arguments.c support.c files.c shaders.c
    reflect.c reflect_json.c check.c schema.c header.c compile.c info.c run/command.c
    dwarf/index.c dwarf/types.c dwarf/records.c dwarf/object.c)
set_target_properties(grebe-cli PROPERTIES OUTPUT_NAME grebe)
grebe_strict(grebe-cli)
target_include_directories(grebe-cli PRIVATE .)
target_compile_definitions(grebe-cli PRIVATE _XOPEN_SOURCE=700 GREBE_HAS_GPU=$<BOOL:${GREBE_HAS_GPU}>)
target_link_libraries(grebe-cli PRIVATE deps::jansson deps::dw)

if(GREBE_HAS_GPU)
    grebe_find_library(png png.h png)
    target_sources(grebe-cli PRIVATE run/run.c run/variables.c run/fill.c run/pictures.c)
    target_link_libraries(grebe-cli PRIVATE deps::png)
endif()
