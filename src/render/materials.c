#include "render/materials.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

static const VkFormat formats[] = {
    [TEXTURE_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
    [TEXTURE_BC1] = VK_FORMAT_BC1_RGB_UNORM_BLOCK,
    [TEXTURE_ETC2] = VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK,
    [TEXTURE_ASTC] = VK_FORMAT_ASTC_4x4_UNORM_BLOCK,
};

static Image make_texture(Materials *materials, Transfer *transfer, const Options *options,
                          uint32_t material) {
    uint32_t side = options->texture_size, levels = texture_level_count(options);
    ImageShape shape = {formats[options->texture_format],
                        side,
                        side,
                        levels,
                        1,
                        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    Image image = scope_image(&materials->scope, shape, MEMORY_DEVICE);
    VkDeviceSize staged = transfer_reserve(transfer, texture_bytes(options));
    VkBufferImageCopy copies[32];
    for (uint32_t level = 0; level < levels; level++, side /= 2) {
        texture_fill(&materials->source, material, level, side, (uint8_t *)transfer->staging.mapped + staged);
        copies[level] = (VkBufferImageCopy){.bufferOffset = staged,
                                            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                            .imageExtent = {side, side, 1}};
        transfer->alive();
        staged += texture_level_bytes(options->texture_format, side);
    }
    VkCommandBuffer commands = transfer_commands(transfer);
    const VkImageLayout receiving = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    vulkan_transition(commands, image.handle, VK_IMAGE_LAYOUT_UNDEFINED, receiving);
    vkCmdCopyBufferToImage(commands, transfer->staging.handle, image.handle, receiving, levels, copies);
    vulkan_transition(commands, image.handle, receiving, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return image;
}

void materials_prepare(Materials *materials, Transfer *transfer, const Scene *scene, const Options *options) {
    uint32_t kind[] = {options->texture_format, options->texture_size, options->mipmaps};
    if (!scope_holds(&materials->scope, hash_bytes(kind, sizeof kind, 0))) {
        memset(materials->textures, 0, sizeof materials->textures);
        texture_source_finish(&materials->source);
        texture_source_init(&materials->source, options->texture_format);
    }
    for (uint32_t i = 0; i < scene->material_limit; i++)
        if (scene->material_used[i] && !materials->textures[i].handle)
            materials->textures[i] = make_texture(materials, transfer, options, i);
}

Image materials_texture(const Materials *materials, const Scene *scene, uint32_t material) {
    return materials->textures[scene->material_used[material] ? material : scene->material_limit - 1];
}

void materials_finish(Materials *materials) {
    scope_clear(&materials->scope);
    texture_source_finish(&materials->source);
}
