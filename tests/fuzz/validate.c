#include <spirv-tools/libspirv.h>

#include "fuzz/target.h"

bool is_valid_spirv(const uint32_t *words, size_t count, bool explain) {
    static spv_context context;
    static spv_validator_options options;
    if (!context) {
        context = spvContextCreate(SPV_ENV_VULKAN_1_3);
        options = spvValidatorOptionsCreate();
        spvValidatorOptionsSetFriendlyNames(options, false);
    }
    spv_diagnostic diagnostic = NULL;
    spv_const_binary_t binary = {words, count};
    bool valid = spvValidateWithOptions(context, options, &binary, &diagnostic) == SPV_SUCCESS;
    if (!valid && explain && diagnostic)
        (void)fprintf(stderr, "invalid SPIR-V: %s\n", diagnostic->error);
    spvDiagnosticDestroy(diagnostic);
    return valid;
}
