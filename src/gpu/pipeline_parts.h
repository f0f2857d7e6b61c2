// Uses the description of a whole pipeline for libraries, and for shader objects.
#pragma once

#include "gpu/vulkan.h"

typedef enum {
    LIBRARY_VERTEX_INPUT,
    LIBRARY_GEOMETRY,
    LIBRARY_FRAGMENT,
    LIBRARY_OUTPUT,
    LIBRARY_PARTS
} LibraryPart;

// Makes it describe one library. `subset` is filled and chained to it.
void pipeline_narrow_to_library(VkGraphicsPipelineCreateInfo *info, LibraryPart part,
                                VkGraphicsPipelineLibraryCreateInfoEXT *subset);

// Sets its state by commands, but for blending, depth, the topology and tessellation. Gives their number.
uint32_t pipeline_set_fixed_state(VkCommandBuffer commands, const VkGraphicsPipelineCreateInfo *info);

enum { MOST_VERTEX_ATTRIBUTES = 16 };

// The arguments of vkCmdSetVertexInputEXT.
typedef struct {
    VkVertexInputBindingDescription2EXT bindings[MOST_VERTEX_ATTRIBUTES];
    VkVertexInputAttributeDescription2EXT attributes[MOST_VERTEX_ATTRIBUTES];
    uint32_t binding_count, attribute_count;
} VertexInput;

void pipeline_vertex_input(const VkPipelineVertexInputStateCreateInfo *state, VertexInput *input);
