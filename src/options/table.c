#include "options/table.h"

#include "base/memory.h"
#include "options/options.h"
#include "options/row.h"

#define ROW_OWNER Options
#define WORKLOAD .role = ROLE_WORKLOAD
#define GROUP_WORKLOAD .role = ROLE_WORKLOAD, .per_group = true
#define LISTED .listed = true
#define FROM(source) .auto_from = AUTO_FROM_##source
#define TECHNIQUE .role = ROLE_TECHNIQUE
#define GROUP_TECHNIQUE .role = ROLE_TECHNIQUE, .per_group = true
#define QUALITY .role = ROLE_QUALITY
#define GROUP_QUALITY .role = ROLE_QUALITY, .per_group = true

// clang-format off
const Option option_table[] = {
    {COUNT(draws, "900", 1, LIMIT_OBJECTS), GROUP_WORKLOAD, LISTED, .help = "Objects in the frame."},
    {CHOICE(pattern, "same", [PATTERN_SAME] = "same", [PATTERN_MATERIAL] = "material",
            [PATTERN_SHADER] = "shader", [PATTERN_RANDOM] = "random", [PATTERN_ASSETS] = "assets"), GROUP_WORKLOAD, LISTED,
     .help = "What changes from batch to batch: nothing, the material, shader and material, or both at random. "
             "assets places meshes at random, each with its own material and shader, as a game does; use it for "
             "any question about sorting or instancing."},
    {REAL(skew, "1", 0, 4), GROUP_WORKLOAD, LISTED,
     .help = "How unevenly pattern=assets uses its meshes: 0 is evenly, and 1 gives the Nth a share of 1/N."},
    {COUNT(batch, "1", 1, LIMIT_OBJECTS), GROUP_WORKLOAD, LISTED, .help = "Consecutive objects that share state."},
    {COUNT(shaders, "auto", 1, LIMIT_SHADERS), GROUP_WORKLOAD, LISTED, .zero_word = "auto",
     .help = "Distinct shaders. auto is 16; with pattern=assets, no more than the materials."},
    {COUNT(materials, "auto", 1, LIMIT_MATERIALS), GROUP_WORKLOAD, LISTED, .zero_word = "auto",
     .help = "Distinct materials, each with its own texture and descriptor set. auto is 64; with pattern=assets, "
             "no fewer than the shaders and no more than the meshes."},
    {COUNT(meshes, "auto", 1, LIMIT_MESHES), GROUP_WORKLOAD, LISTED, .zero_word = "auto",
     .help = "Distinct meshes. auto is 16; with pattern=assets, no fewer than the materials."},
    {RANGE(vertices, "auto", 4, LIMIT_MESH_VERTICES), GROUP_WORKLOAD, LISTED, .zero_word = "auto",
     .help = "Vertices per mesh. auto is 500-3000, and fewer above 900 objects."},
    {REAL(coverage, "auto", 1e-9, 4), .unit = UNIT_SHARE, GROUP_WORKLOAD, .zero_word = "auto",
     .help = "Share of the screen that one object covers. auto is 0.008, and less above 900 objects."},
    {SIZE(size, "1920x1080", 1, LIMIT_TARGET_SIDE), WORKLOAD, .help = "Size of the render target."},
    {REAL(visible, "1", 0, 1), .unit = UNIT_SHARE, GROUP_WORKLOAD, .help = "Share of the objects inside the view."},
    {REAL(moving, "0", 0, 1), .unit = UNIT_SHARE, GROUP_WORKLOAD, .help = "Share of the objects whose transform changes in each frame."},
    {REAL(vary, "0", 0, 1), .unit = UNIT_SHARE, GROUP_WORKLOAD, LISTED,
     .help = "Share of the objects that come and go from frame to frame, as particles do."},
    {CHOICE(blend, "opaque", [BLEND_OPAQUE] = "opaque", [BLEND_ALPHA] = "alpha",
            [BLEND_ADDITIVE] = "additive"), GROUP_WORKLOAD, LISTED,
     .help = "Blend mode. Blended objects follow the opaque ones, back to front."},
    {SWITCH(depth_test, "on"), GROUP_WORKLOAD, LISTED, .help = "Test against the depth buffer."},
    {CHOICE(depth_write, "auto", [DEPTH_WRITE_AUTO] = "auto", [DEPTH_WRITE_OFF] = "off",
            [DEPTH_WRITE_ON] = "on"), GROUP_WORKLOAD, LISTED,
     .help = "Write to the depth buffer. auto is on for opaque objects."},
    {REAL(logic_ms, "0", 0, 1000), .unit = UNIT_MS, WORKLOAD, .help = "Simulated game logic in each frame, in milliseconds."},
    {CHOICE(caches, "warm", [CACHES_WARM] = "warm", [CACHES_COLD] = "cold"), WORKLOAD,
     .help = "Time CPU submit with warm caches, or after other work has filled them, as it has in a game."},
    {COUNT(seed, "1", 0, UINT32_MAX), WORKLOAD, .help = "The same seed gives the same scene on every machine."},
    {COUNT(first_shader, "0", 0, LIMIT_SHADERS - 1), GROUP_WORKLOAD, LISTED,
     .help = "Number of the first shader, to give a group shaders of its own."},
    {COUNT(first_material, "0", 0, LIMIT_MATERIALS - 1), GROUP_WORKLOAD, LISTED,
     .help = "Number of the first material, to give a group materials of its own."},
    {COUNT(layer, "0", 0, LIMIT_LAYERS - 1), GROUP_WORKLOAD, LISTED,
     .help = "A group in a higher layer lies wholly in front; groups in one layer mingle in depth."},
    {SWITCH(shuffle, "off"), WORKLOAD, LISTED, .help = "Submit the opaque objects of all groups in random order."},
    {REAL(stretch, "1", 1, 1000), GROUP_WORKLOAD,
     .help = "Make objects this many times longer and thinner, at the same area."},
    {SWITCH(alpha_test, "off"), GROUP_WORKLOAD, .help = "Cut holes in objects with discard."},
    {SWITCH(shader_depth, "off"), GROUP_WORKLOAD, .help = "Write depth from the fragment shader."},
    {CHOICE(uv, "interpolated", [UV_INTERPOLATED] = "interpolated", [UV_SCATTERED] = "scattered"),
     GROUP_WORKLOAD,
     .help = "Texture coordinates as interpolated, or scattered by the fragment shader."},
    {COUNT(tessellation, "1", 1, 64), GROUP_WORKLOAD,
     .help = "Split each triangle's edges into this many parts on the GPU; 1 is off."},
    {REAL(displacement, "0", 0, 0.5), .unit = UNIT_SHARE, GROUP_WORKLOAD,
     .help = "Bumps on tessellated objects, as a share of their size."},
    {COUNT(lights, "0", 0, 256), WORKLOAD, .help = "Point lights, beside the sun."},
    {COUNT(texture_size, "128", 32, 8192), WORKLOAD, .power_of_two = true, .help = "Side of each material's texture."},
    {SWITCH(mipmaps, "on"), WORKLOAD, .help = "Give textures their smaller levels."},
    {SWITCH(backdrop, "off"), WORKLOAD, .help = "Start the frame with one more draw, which covers the screen."},
    {COUNT(shadows, "0", 0, LIMIT_SHADOWS), WORKLOAD,
     .help = "Depth-only views that draw the opaque objects before the main pass, as shadow cascades do."},
    {COUNT(barriers, "0", 0, LIMIT_BARRIERS), WORKLOAD, .help = "Pipeline barriers in each frame, between its passes."},
    {COUNT(uploads, "0", 0, LIMIT_UPLOADS), WORKLOAD, .help = "Copies of 4 KB into buffers and textures in each frame."},
    {REAL(texture_uploads, "0.5", 0, 1), .unit = UNIT_SHARE, WORKLOAD, .help = "Share of the uploads that go into textures."},

    {COUNT(threads, "1", 1, LIMIT_THREADS), TECHNIQUE, FROM(CORES), .suits_calls = true, .zero_word = "all",
     .help = "Threads that prepare and record; all is every core that this process may use."},
    {CHOICE(wake, "auto", [WAKE_AUTO] = "auto", [WAKE_SPIN] = "spin", [WAKE_SLEEP] = "sleep"),
     TECHNIQUE, FROM(DEVICE), .suits_calls = true,
     .help = "How threads wait between frames. auto spins only on hardware with cores to spare."},
    {CHOICE(sort, "off", [SORT_OFF] = "off", [SORT_STATE] = "on", [SORT_FRONT_TO_BACK] = "front-to-back",
            [SORT_BACK_TO_FRONT] = "back-to-front"), TECHNIQUE,
     .help = "Sort opaque objects in each frame: by state (on), or by depth."},
    {SWITCH(instancing, "off"), TECHNIQUE, .help = "Merge objects with the same mesh and state into one draw; where their order matters, only neighbours."},
    {TECHNIQUES(method, "direct", METHODS), GROUP_TECHNIQUE,
     .help = "One call per draw; multi-draw; indirect arguments from the CPU; the same with one call per "
             "draw; arguments from compute shaders; device-generated commands, which also change shaders; or "
             "commands recorded once and replayed."},
    {TECHNIQUES(constants, "auto", CONSTANTS_WAYS), TECHNIQUE,
     .help = "How an object's data reaches the shader: a ring buffer with dynamic offsets; mapped for each "
             "draw; push constants; a ring buffer whose address is pushed; a buffer written in each frame; or "
             "one uploaded once."},
    {COUNT(constant_bytes, "64", 64, 256), TECHNIQUE, .multiple_of = 16, .help = "Bytes of constants per object."},
    {TECHNIQUES(descriptors, "sets", DESCRIPTOR_WAYS), TECHNIQUE,
     .help = "How a material is bound: a set written once; a set allocated and written for each bind; the same by "
             "template; push descriptors; a descriptor buffer; or a descriptor heap."},
    {COUNT(extra_sets, "0", 0, LIMIT_EXTRA_SETS), TECHNIQUE,
     .help = "Descriptor sets that each frame allocates and writes, besides those of its materials."},
    {TECHNIQUES(programs, "pipelines", PROGRAM_KINDS), TECHNIQUE,
     .help = "Whole pipelines; pipelines linked fast from libraries; or shader objects."},
    {TECHNIQUES(dynamic_state, "auto", STATE_WAYS), TECHNIQUE,
     .help = "Set blend and depth state by commands instead of in pipelines. auto is on for shader objects."},
    {TECHNIQUES(rendering, "auto", RENDERING_WAYS), TECHNIQUE,
     .help = "Render pass objects, or dynamic rendering. auto is dynamic for shader objects."},
    {TECHNIQUES(vertex_path, "input", VERTEX_PATHS), TECHNIQUE,
     .help = "Vertices come from vertex buffers; are read by the vertex shader; or go through mesh shaders as meshlets."},
    {SWITCH(bindless, "off"), TECHNIQUE, .help = "Index materials in the shader instead of binding them."},
    {SWITCH(cull, "off"), TECHNIQUE, .help = "Cull against the view on the CPU."},
    {SWITCH(prewarm, "on"), TECHNIQUE, .help = "Compile pipelines before the first frame; off compiles at first use."},
    {CHOICE(pipeline_cache, "cold", [PIPELINE_CACHE_COLD] = "cold", [PIPELINE_CACHE_WARM] = "warm"),
     TECHNIQUE,
     .help = "With prewarm off: whether a pipeline cache already holds the pipelines."},
    {COUNT(frames_in_flight, "auto", 1, LIMIT_FRAMES_IN_FLIGHT), TECHNIQUE, FROM(DEVICE), .zero_word = "auto",
     .help = "Frames between recording and completion. auto is 2, or 1 on a software device."},
    {CHOICE(vertex_buffers, "shared", [VERTEX_BUFFERS_SHARED] = "shared",
            [VERTEX_BUFFERS_PER_MESH] = "per-mesh"), TECHNIQUE,
     .help = "One vertex and index buffer for all meshes, or one for each."},
    {SWITCH(rebind, "off"), TECHNIQUE, .help = "Bind all state for every draw, even what is already bound."},
    {CHOICE(command_buffers, "auto", [COMMAND_BUFFERS_AUTO] = "auto", [COMMAND_BUFFERS_PRIMARY] = "primary",
            [COMMAND_BUFFERS_SECONDARY] = "secondary"), TECHNIQUE, FROM(THREADS),
     .help = "What each thread records. auto is secondary for several threads, or for a reused group beside others; else, and for generated commands, primary."},
    {COUNT(submissions, "1", 1, 256), TECHNIQUE, .help = "Queue submissions per frame."},
    {COUNT(target_switches, "0", 0, 256), TECHNIQUE,
     .help = "Times that the frame leaves for another render target and comes back."},
    {CHOICE(color_load, "clear", [COLOR_LOAD_CLEAR] = "clear", [COLOR_LOAD_KEEP] = "load",
            [COLOR_LOAD_DONT_CARE] = "dont-care"), TECHNIQUE,
     .help = "What the first pass does with the old picture; all but clear need a backdrop."},
    {SWITCH(depth_store, "off"), TECHNIQUE, .help = "Write the depth buffer to memory when the frame ends."},
    {SWITCH(transient, "off"), TECHNIQUE,
     .help = "Mark attachments that never leave the pass as transient, lazily allocated where the device can."},
    {SWITCH(prepass, "off"), TECHNIQUE, .help = "Draw opaque objects' depth first, then shade only what shows."},

    {CHOICE(precision, "fp32", [PRECISION_FP32] = "fp32", [PRECISION_FP16] = "fp16",
            [PRECISION_MIXED] = "mixed"), GROUP_QUALITY,
     .help = "Arithmetic of the lighting; mixed converts between the two for every light."},
    {SWITCH(lod, "off"), GROUP_QUALITY, .help = "Use no more vertices than an object's size on the screen can show."},
    {REAL(margin, "1", 1, 8), GROUP_QUALITY,
     .help = "Widen blended or alpha-tested quads by this factor, with an empty border."},
    {CHOICE(texture_format, "rgba8", [TEXTURE_RGBA8] = "rgba8", [TEXTURE_BC1] = "bc1",
            [TEXTURE_ETC2] = "etc2", [TEXTURE_ASTC] = "astc"), QUALITY, .help = "Format of the textures."},
    {CHOICE(shading, "forward", [SHADING_FORWARD] = "forward", [SHADING_DEFERRED] = "deferred",
            [SHADING_SUBPASS] = "subpass"), QUALITY,
     .help = "Light while drawing; in a second render pass; or in a second subpass."},
    {COUNT(msaa, "1", 1, 8), QUALITY, .power_of_two = true, .help = "Samples per pixel."},
    {CHOICE(resolve, "in-pass", [RESOLVE_IN_PASS] = "in-pass", [RESOLVE_SEPARATE] = "separate"), QUALITY,
     .help = "Resolve samples as the pass ends, or by a command after it."},
};
// clang-format on
const size_t option_count = COUNT_OF(option_table);
