find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.h REQUIRED)
target_include_directories(grebe SYSTEM PRIVATE "${SPIRV_HEADERS_INCLUDE_DIR}")
target_sources(grebe PRIVATE
    grammar.c header.c read.c operands.c declarations.c preamble.c module.c
    entry.c move_root.c varyings.c specialize.c evaluate.c stage.c
    usage.c layouts.c names.c bindings.c reflect.c check_root.c
    build.c image_formats.c parts.c trace.c)
