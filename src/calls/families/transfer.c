// Copies of 4x4 pixels, or of as many bytes. A row's `count` is the regions in each call. Each region of a
// batch has a place of its own, so no barrier is needed between them.
#include "calls/call.h"

enum {
    TILE_SIDE = 4,
    TILE_BYTES = TILE_SIDE * TILE_SIDE * 4,
    TILES_ACROSS = TRANSFER_SIDE / TILE_SIDE,
    TILES = TILES_ACROSS * TILES_ACROSS,
    MOST_REGIONS = 4
};
#define SOURCE_LAYOUT VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define DESTINATION_LAYOUT VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

typedef struct {
    VkBuffer source_buffer, destination_buffer;
    VkImage source, destination;
    VkBufferCopy buffer_copies[TILES];
    VkBufferImageCopy uploads[TILES];
    VkImageCopy image_copies[TILES];
    VkImageBlit blits[TILES];
    VkImageResolve resolves[TILES];
} Transfers;

static void describe_tile(Transfers *transfers, uint32_t tile) {
    const VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkExtent3D extent = {TILE_SIDE, TILE_SIDE, 1};
    VkOffset3D corner = {(int32_t)(tile % TILES_ACROSS * TILE_SIDE),
                         (int32_t)(tile / TILES_ACROSS * TILE_SIDE), 0};
    VkDeviceSize offset = (VkDeviceSize)tile * TILE_BYTES;
    transfers->buffer_copies[tile] = (VkBufferCopy){offset, offset, TILE_BYTES};
    transfers->uploads[tile] = (VkBufferImageCopy){offset, .imageSubresource = color, corner, extent};
    transfers->image_copies[tile] = (VkImageCopy){color, corner, color, corner, extent};
    transfers->resolves[tile] = (VkImageResolve){color, corner, color, corner, extent};
    // It halves the size, as the making of a mipmap does.
    transfers->blits[tile] = (VkImageBlit){color,
                                           {{0}, {2 * TILE_SIDE, 2 * TILE_SIDE, 1}},
                                           color,
                                           {corner, {corner.x + TILE_SIDE, corner.y + TILE_SIDE, 1}}};
}

// A row's `variant` is the samples of the source.
static void create(Caller *caller) {
    Scope *scope = caller->scope;
    Transfers *transfers = caller->own = scope_alloc(scope, 1, sizeof *transfers);
    const VkDeviceSize bytes = (VkDeviceSize)TILES * TILE_BYTES;
    transfers->source_buffer =
        scope_buffer(scope, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_DEVICE).handle;
    transfers->destination_buffer =
        scope_buffer(scope, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE).handle;
    ImageShape shape = {FIXTURE_FORMAT, TRANSFER_SIDE, TRANSFER_SIDE,
                        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    transfers->destination = fixtures_image(caller->fixtures, scope, shape, DESTINATION_LAYOUT).handle;
    shape.samples = caller->call->variant;
    transfers->source = fixtures_image(caller->fixtures, scope, shape, SOURCE_LAYOUT).handle;
    for (uint32_t tile = 0; tile < TILES; tile++)
        describe_tile(transfers, tile);
}

#define OWN ((const Transfers *)caller->own)
#define REGIONS(list) caller->call->count, &OWN->list[(size_t)i * MOST_REGIONS]
#define FROM_IMAGE commands, OWN->source, SOURCE_LAYOUT
#define TO_IMAGE OWN->destination, DESTINATION_LAYOUT

static const uint8_t UPDATE[TILE_BYTES];

REPEAT(copy_buffer,
       vkCmdCopyBuffer(commands, OWN->source_buffer, OWN->destination_buffer, REGIONS(buffer_copies)))
REPEAT(upload, vkCmdCopyBufferToImage(commands, OWN->source_buffer, TO_IMAGE, REGIONS(uploads)))
REPEAT(read_back, vkCmdCopyImageToBuffer(FROM_IMAGE, OWN->destination_buffer, REGIONS(uploads)))
REPEAT(copy_image, vkCmdCopyImage(FROM_IMAGE, TO_IMAGE, REGIONS(image_copies)))
REPEAT(blit, vkCmdBlitImage(FROM_IMAGE, TO_IMAGE, REGIONS(blits), VK_FILTER_LINEAR))
REPEAT(resolve, vkCmdResolveImage(FROM_IMAGE, TO_IMAGE, REGIONS(resolves)))
REPEAT(update,
       vkCmdUpdateBuffer(commands, OWN->destination_buffer, (VkDeviceSize)i *TILE_BYTES, TILE_BYTES, UPDATE))

#define ROW(name, call, loop, samples, regions)                                                              \
    {.label = "transfer/" name,                                                                              \
     .makes = (call),                                                                                        \
     .repeat = (loop),                                                                                       \
     .place = PLACE_COMMANDS,                                                                                \
     .repeats = TILES / MOST_REGIONS / (regions),                                                            \
     .create = create,                                                                                       \
     .count = (regions),                                                                                     \
     .variant = (samples)},
#define ONE_AND_MANY(name, ...)                                                                              \
    ROW(name "-1-region", __VA_ARGS__, 1) ROW(name "-4-regions", __VA_ARGS__, MOST_REGIONS)

// clang-format off
static const Call calls[] = {
    ONE_AND_MANY("copy-buffer", "vkCmdCopyBuffer", copy_buffer, 1)
    ONE_AND_MANY("buffer-to-image", "vkCmdCopyBufferToImage", upload, 1)
    ONE_AND_MANY("image-to-buffer", "vkCmdCopyImageToBuffer", read_back, 1)
    ONE_AND_MANY("copy-image", "vkCmdCopyImage", copy_image, 1)
    ONE_AND_MANY("blit", "vkCmdBlitImage", blit, 1)
    ONE_AND_MANY("resolve", "vkCmdResolveImage", resolve, 4)
    ROW("update-buffer", "vkCmdUpdateBuffer", update, 1, 1)
};
// clang-format on

const CallFamily calls_transfer = {calls, COUNT_OF(calls)};
