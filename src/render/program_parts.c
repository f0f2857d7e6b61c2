#include "render/program_parts.h"

#include "base/containers.h"
#include "platform/jobs.h"

void parts_start(ProgramParts *parts, PipelineKey (*reduce)(PipelineKey key)) {
    uint32_t count = queue_program_count(parts->context->queue);
    parts->owners = scope_alloc(parts->context->scope, count, sizeof *parts->owners);
    parts->handles = scope_alloc(parts->context->scope, count, sizeof *parts->handles);
    struct {
        PipelineKey key;
        uint32_t value;
    } *owners = NULL;
    for (uint32_t i = 0; i < count; i++) {
        PipelineKey key = reduce ? reduce(parts->requests[i].key) : parts->requests[i].key;
        if (hmgeti(owners, key) < 0)
            hmput(owners, key, i);
        parts->owners[i] = hmget(owners, key);
    }
    hmfree(owners);
}

static void compile_if_owner(void *job, size_t program) {
    ProgramParts *parts = job;
    if (parts->owners[program] == program)
        parts->handles[program] = parts->compile(parts, (uint32_t)program);
}

static void own(const ProgramParts *parts, uint32_t program) {
    if (parts->handles[program].pipeline)
        scope_own(parts->context->scope, parts->type, &parts->handles[program]);
}

void parts_compile_all(ProgramParts *parts) {
    uint32_t count = queue_program_count(parts->context->queue);
    jobs_run(compile_if_owner, parts, count, parts->context->resources->gpu->alive);
    for (uint32_t i = 0; i < count; i++) {
        own(parts, i);
        parts->handles[i] = parts->handles[parts->owners[i]];
    }
}

PartHandle parts_obtain(ProgramParts *parts, uint32_t program) {
    uint32_t owner = parts->owners[program];
    if (!parts->handles[owner].pipeline) {
        compile_if_owner(parts, owner);
        own(parts, owner);
    }
    return parts->handles[program] = parts->handles[owner];
}

PipelineKey parts_geometry_key(PipelineKey key) {
    key.kind = PIPELINE_SURFACE;
    key.surface = (Surface){key.surface.displacement, key.surface.margin, .is_shadow = key.surface.is_shadow,
                            .tessellation = key.surface.tessellation};
    return key;
}
