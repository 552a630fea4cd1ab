// glslang's library, with neither its optimiser nor its validator.
#include <cstring>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "peers.h"

namespace {

class OneInclude : public glslang::TShader::Includer {
  public:
    explicit OneInclude(const char *text) : result("included", text, std::strlen(text), nullptr) {
    }
    IncludeResult *includeLocal(const char *, const char *, size_t) override {
        return &result;
    }
    void releaseInclude(IncludeResult *) override {
    }

  private:
    IncludeResult result;
};

} // namespace

double glslang_compile(const char *source, const char *included) {
    double start = bench_thread_ns();
    static const bool ready = glslang::InitializeProcess();
    const auto rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    OneInclude includer(included);
    glslang::TShader shader(EShLangFragment);
    shader.setStrings(&source, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
    if (!ready || !shader.parse(GetDefaultResources(), 460, false, rules, includer))
        bench_fail("glslang: %s", shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    BENCH_CHECK(program.link(rules));
    std::vector<unsigned> words;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words);
    double spent = bench_thread_ns() - start;
    BENCH_CHECK(!words.empty() && words[0] == SPIRV_MAGIC);
    return spent;
}
