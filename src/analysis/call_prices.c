#include "analysis/call_prices.h"

#include "analysis/figures.h"
#include "base/containers.h"
#include "base/text.h"

#include <math.h>

// The first row that a function's name starts with holds.
static const struct {
    const char *start, *label;
} ROWS[] = {
    {"vkCmdBindPipeline", "state/pipeline-same"},
    {"vkCmdBindShaders", "state/shader-object"},
    {"vkCmdBindDescriptorSets", "bind/set-1-combined-sampler"},
    {"vkCmdSetDescriptorBufferOffsets", "bind/buffer-combined-sampler"},
    {"vkCmdPushDescriptorSet", "bind/push-1-uniform-buffer"},
    {"vkCmdPush", "state/push-constants-64"},
    {"vkCmdBindVertexBuffers", "state/1-vertex-buffer"},
    {"vkCmdBindIndexBuffer", "state/index-buffer"},
    {"vkCmdSetVertexInput", "state/vertex-input-1-attribute"},
    {"vkCmdSetViewport", "state/viewport"},
    {"vkCmdSetScissor", "state/scissor"},
    {"vkCmdSetDepthBias", "state/depth-bias"},
    {"vkCmdSetBlendConstants", "state/blend-constants"},
    {"vkCmdSetStencil", "state/stencil-reference"},
    {"vkCmdSetPrimitiveTopology", "state/topology"},
    {"vkCmdSetDepth", "state/depth-test"},
    {"vkCmdSetColorBlendEquation", "state/blend-equation"},
    {"vkCmdSetColor", "state/blend-enable"},
    {"vkCmdSetEvent", "sync/event"},
    {"vkCmdSet", "state/front-face"},
    {"vkCmdPipelineBarrier", "sync/image-layout"},
    {"vkCmdWriteTimestamp", "sync/timestamp"},
    {"vkCmdDispatchIndirect", "compute/indirect"},
    {"vkCmdDispatch", "compute/dispatch"},
    {"vkCmdBeginRenderPass", "pass/classic-1-target-clear"},
    {"vkCmdBeginRendering", "pass/dynamic-1-target-clear"},
    {"vkCmdExecuteCommands", "submit/execute-1-secondary"},
    {"vkCmdCopyBufferToImage", "transfer/buffer-to-image-1-region"},
    {"vkCmdCopyBuffer", "transfer/copy-buffer-1-region"},
    {"vkCmdCopyImageToBuffer", "transfer/image-to-buffer-1-region"},
    {"vkCmdCopyImage", "transfer/copy-image-1-region"},
    {"vkCmdBlitImage", "transfer/blit-1-region"},
    {"vkCmdResolveImage", "transfer/resolve-1-region"},
    {"vkCmdUpdateBuffer", "transfer/update-buffer"},
    {"vkAllocateDescriptorSets", "descriptor/allocate-1-set"},
    {"vkUpdateDescriptorSets", "descriptor/write-1-combined-sampler"},
    {"vkUpdateDescriptorSetWithTemplate", "descriptor/template-1-combined-sampler"},
    {"vkGetDescriptor", "descriptor/get-combined-sampler"},
    {"vkResetDescriptorPool", "descriptor/reset-pool-of-1"},
    {"vkBeginCommandBuffer", "submit/begin-end"},
    {"vkQueueSubmit", "submit/1-buffer"},
};

const char *call_price_label(const char *function) {
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (text_starts_with(function, ROWS[i].start))
            return ROWS[i].label;
    return NULL;
}

static const CaseResult *find(const Result *prices, const char *label, const char *name) {
    for (const CaseResult *each = prices->cases; each < prices->cases + arrlenu(prices->cases); each++)
        if (each->status == STATUS_OK &&
            ((label && !strcmp(each->spec.label, label)) || (name && !strcmp(each->spec.name, name))))
            return each;
    return NULL;
}

double call_price_ms(const OtherCall *calls, const Result *prices) {
    const CaseResult *priced = find(prices, call_price_label(calls->name.text), NULL);
    if (!priced)
        return NAN;
    double own_ns = priced->metrics[METRIC_CALL].value,
           above_ns = figure_ns_above_baseline(priced, find(prices, NULL, priced->spec.baseline));
    return calls->count * (isnan(above_ns) ? own_ns : fmax(above_ns, 0)) / 1e6;
}

// The cost of passes, submissions and dispatches goes with the draws, as it does in a replay.
static Cause cause_of(const char *label) {
    static const struct {
        const char *start;
        Cause cause;
    } families[] = {{"bind/push", CAUSE_DESCRIPTORS}, {"descriptor/", CAUSE_DESCRIPTORS},
                    {"bind/", CAUSE_STATE},           {"state/", CAUSE_STATE},
                    {"sync/", CAUSE_TRANSFERS},       {"transfer/", CAUSE_TRANSFERS}};
    for (size_t i = 0; label && i < COUNT_OF(families); i++)
        if (text_starts_with(label, families[i].start))
            return families[i].cause;
    return CAUSE_DRAWS;
}

PricedCalls call_prices_add_up(const OtherCall *calls, const Result *prices) {
    PricedCalls priced = {0};
    for (size_t i = 0; i < arrlenu(calls); i++) {
        double ms = fmax(call_price_ms(&calls[i], prices), 0);
        priced.ms[cause_of(call_price_label(calls[i].name.text))] += ms;
        priced.total_ms += ms;
    }
    return priced;
}
