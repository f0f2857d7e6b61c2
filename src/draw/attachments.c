#include "draw/attachments.h"

uint32_t attachment_samples(const Options *options, ImageRole role) {
    switch (role) {
    case IMAGE_MULTISAMPLE:
        return options->msaa > 1 ? options->msaa : 0;
    case IMAGE_ALBEDO:
    case IMAGE_NORMAL:
        return options->shading != SHADING_FORWARD;
    case IMAGE_DEPTH:
        return options->msaa;
    default:
        return 1;
    }
}

AttachmentUse attachment_use(const Options *options, ImageRole role, bool first_pass, bool last_pass) {
    bool resolved_later = options->msaa > 1 && options->resolve == RESOLVE_SEPARATE;
    bool lit_later = options->shading == SHADING_DEFERRED;
    AttachmentUse use = {.attached = attachment_samples(options, role), .load = COLOR_LOAD_CLEAR};
    switch (role) {
    case IMAGE_OUTPUT:
        if (options->msaa > 1 || lit_later)
            return (AttachmentUse){!resolved_later && !lit_later, COLOR_LOAD_DONT_CARE, true};
        use.load = options->color_load;
        use.store = true;
        break;
    case IMAGE_MULTISAMPLE:
        use.load = options->color_load;
        use.store = resolved_later;
        break;
    case IMAGE_DEPTH:
        use.store = options->depth_store;
        break;
    default:
        use.store = lit_later;
    }
    // Between two passes of one frame, everything has to go through memory.
    if (!first_pass)
        use.load = COLOR_LOAD_KEEP;
    use.store |= !last_pass;
    return use;
}
