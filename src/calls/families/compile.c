// Making pipelines and shaders. Each gets a fragment or compute shader that no cache has seen, but for a fast
// link.
#include "base/random.h"
#include "calls/call.h"
#include "gpu/salt.h"

enum { LINKS_IN_A_BATCH = 16 };

typedef struct {
    ProgramInfo program;
    Random salts;
    VkPipeline libraries[LIBRARY_PARTS];
    VkPipelineLibraryCreateInfoKHR linked;
    VkGraphicsPipelineCreateInfo link;
    // What the last batch made.
    VkPipeline pipelines[LINKS_IN_A_BATCH];
    VkShaderEXT shader;
} Compiler;

#define COMPILER ((Compiler *)caller->own)

static void create(Caller *caller) {
    const ProgramKey *key = &caller->call->program;
    caller->programs[0] = program_lay_out(caller->scope, key);
    caller->own = scope_alloc(caller->scope, 1, sizeof(Compiler));
    program_describe(caller->fixtures, key, caller->programs[0].layout, &COMPILER->program);
    COMPILER->salts.state = salt_next();
}

static void destroy_and_salt(const Caller *caller) {
    Compiler *compiler = caller->own;
    for (size_t i = 0; i < COUNT_OF(compiler->pipelines); i++) {
        vkDestroyPipeline(caller->device, compiler->pipelines[i], NULL);
        compiler->pipelines[i] = VK_NULL_HANDLE;
    }
#if HAS_SHADER_OBJECTS
    if (compiler->shader)
        vkDestroyShaderEXT(caller->device, compiler->shader, NULL);
    compiler->shader = VK_NULL_HANDLE;
#endif
    compiler->program.shader = (uint32_t)random_next(&compiler->salts);
}

static bool links_fast(const Adapter *adapter, Error *reason) {
    VkPhysicalDeviceGraphicsPipelineLibraryPropertiesEXT device = {
        STYPE(PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_PROPERTIES_EXT)};
    adapter_properties(adapter, &device);
    return device.graphicsPipelineLibraryFastLinking ||
           error_set(reason, "the device lacks graphicsPipelineLibraryFastLinking");
}

static void create_libraries(Caller *caller) {
    create(caller);
    Compiler *compiler = caller->own;
    for (LibraryPart part = 0; part < LIBRARY_PARTS; part++) {
        VkGraphicsPipelineCreateInfo info = compiler->program.info;
        VkGraphicsPipelineLibraryCreateInfoEXT subset;
        pipeline_narrow_to_library(&info, part, &subset);
        info.flags |= VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
        VK_CHECK(vkCreateGraphicsPipelines(caller->device, VK_NULL_HANDLE, 1, &info, NULL,
                                           &compiler->libraries[part]));
        scope_own(caller->scope, VK_OBJECT_TYPE_PIPELINE, &compiler->libraries[part]);
    }
    compiler->linked =
        (VkPipelineLibraryCreateInfoKHR){STYPE(PIPELINE_LIBRARY_CREATE_INFO_KHR),
                                         .libraryCount = LIBRARY_PARTS, .pLibraries = compiler->libraries};
    compiler->link = (VkGraphicsPipelineCreateInfo){
        STYPE(GRAPHICS_PIPELINE_CREATE_INFO), .pNext = &compiler->linked,
        .pMultisampleState = compiler->program.info.pMultisampleState,
        .layout = compiler->program.info.layout, .renderPass = compiler->program.info.renderPass};
}

#define MAKE(Kind, info)                                                                                     \
    VK_CHECK(                                                                                                \
        vkCreate##Kind##Pipelines(caller->device, VK_NULL_HANDLE, 1, info, NULL, &COMPILER->pipelines[i]))
REPEAT(graphics, MAKE(Graphics, &COMPILER->program.info))
REPEAT(compute, MAKE(Compute, &COMPILER->program.compute))
REPEAT(fast_link, MAKE(Graphics, &COMPILER->link))

#if HAS_SHADER_OBJECTS
REPEAT(shader_object, VkShaderCreateInfoEXT info = program_shader_info(&COMPILER->program, 1);
       VK_CHECK(vkCreateShadersEXT(caller->device, 1, &info, NULL, &COMPILER->shader)))
#define SHADER_OBJECT shader_object
#else
#define SHADER_OBJECT NULL
#endif

#define ROW(name, call, loop, batch)                                                                         \
    .label = "compile/" name, .makes = (call), .repeat = (loop), .repeats = (batch),                         \
    .refill = destroy_and_salt

// clang-format off
static const Call calls[] = {
    {ROW("pipeline", "vkCreateGraphicsPipelines", graphics, 1), .create = create},
    {ROW("fast-link", "vkCreateGraphicsPipelines", fast_link, LINKS_IN_A_BATCH), .create = create_libraries,
     .features = FEATURE(GRAPHICS_LIBRARIES), .is_possible = links_fast},
    {ROW("shader-object", "vkCreateShadersEXT", SHADER_OBJECT, 1), .create = create, .features = FEATURE(SHADER_OBJECTS)},
    {ROW("compute-pipeline", "vkCreateComputePipelines", compute, 1), .create = create,
     .program = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, .computes = true}},
};
// clang-format on

const CallFamily calls_compile = {calls, COUNT_OF(calls)};
