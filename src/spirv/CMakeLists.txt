find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.h REQUIRED)
target_include_directories(grebe SYSTEM PRIVATE "${SPIRV_HEADERS_INCLUDE_DIR}")
