#include "import/imported.h"

#include "base/containers.h"
#include "base/json_build.h"
#include "options/draw_list.h"
#include "options/value.h"

#include <inttypes.h>
#include <stdarg.h>

#define COUNTED(count, noun) (count), (noun), (count) == 1 ? "" : "s"

static bool is_in_scene(const Imported *imported, const Option *option) {
    Options defaults = options_default();
    return OPTION_IS(option, size) || !option_equal(option, &imported->options, &defaults);
}

void imported_write_scene(Stream *stream, const Imported *imported) {
    stream_put(stream,
               "{\n  \"description\": \"A captured frame: its calls and state changes, not its pixels.\",\n");
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (!is_in_scene(imported, option))
            continue;
        cJSON *value = option_json(option, &imported->options);
        stream_printf(stream, "  \"%s\": ", option->name);
        json_print(stream, value);
        stream_put(stream, ",\n");
        cJSON_Delete(value);
    }
    draw_list_write(stream, &imported->list);
    stream_put(stream, "\n}\n");
}

PRINTF_LIKE(3, 4) static void note(Stream *stream, bool applies, const char *format, ...) {
    if (!applies)
        return;
    va_list arguments;
    va_start(arguments, format);
    stream_put(stream, "  - ");
    stream_vprintf(stream, format, arguments);
    stream_put_char(stream, '\n');
    va_end(arguments);
}

static void write_doubts(Stream *stream, const Imported *imported) {
    note(stream, imported->cut_off, "The capture is cut off: it ends in the middle of a call or frame.");
    note(stream, imported->lost_marks,
         "The program enables VK_EXT_frame_boundary, but no mark is shown. Converter 0.9 drops them; a newer "
         "one may not.");
    note(stream, !imported->has_ends,
         "Nothing is presented or marked, so dcbench guessed that a frame ends at a fence, a wait, or a "
         "command buffer's "
         "next use. A headset's frame may be split in two.");
}

static void write_choice(Stream *stream, const Imported *imported) {
    static const char *const reasons[] = {
        [PICKED_BY_NUMBER] = "",
        [PICKED_AS_USUAL] = ", the last of the usual kind; --frame=N takes another",
        [PICKED_AS_LAST] = ", the last whole frame that draws; --frame=N takes another",
    };
    stream_printf(stream, "Imported frame %" PRIu64, imported->frame);
    if (imported->frame_count)
        stream_printf(stream, " of %" PRIu64, imported->frame_count);
    stream_printf(stream, "%s.\n", reasons[imported->picked]);
    write_doubts(stream, imported);
    note(stream, imported->picked == PICKED_AS_LAST && imported->usual_frame != imported->frame,
         "Frame %" PRIu64 " is more like the rest of the capture.", imported->usual_frame);
}

static void write_kept(Stream *stream, const Imported *imported) {
    const DrawList *list = &imported->list;
    const uint32_t *tally = imported->tally.of;
    uint32_t blended = 0;
    for (uint32_t i = 0; i < list->draw_count; i++)
        blended += list->draws[i].blend != BLEND_OPAQUE;
    stream_printf(stream, "Captured: %u %s%s, %u %s%s, %u %s%s, %u %s%s written, %u %s%s.\n",
                  COUNTED(tally[TALLY_DRAW_CALLS], "draw call"),
                  COUNTED(tally[TALLY_PIPELINE_BINDS], "pipeline bind"),
                  COUNTED(tally[TALLY_SET_BINDS], "descriptor set bind"),
                  COUNTED(tally[TALLY_WRITTEN_SETS], "set"), COUNTED(imported->submissions, "submission"));
    stream_put(stream, "Kept:\n");
    note(stream, true, "%u %s%s in order, of %u %s%s, in %u pass%s; %u blended.",
         COUNTED(list->draw_count, "draw"), COUNTED(tally[TALLY_INSTANCES], "instance"),
         imported_passes(imported), imported_passes(imported) == 1 ? "" : "es", blended);
    note(stream, true, "%u %s%s, %u %s%s and %u mesh%s, with %u %s%s of pipeline and %u of material.",
         COUNTED(MIN(imported->shaders, LIMIT_SHADERS), "shader"),
         COUNTED(MIN(imported->materials, LIMIT_MATERIALS), "material"), list->mesh_count,
         list->mesh_count == 1 ? "" : "es", COUNTED(imported->pipeline_changes, "change"),
         imported->material_changes);
    stream_put(stream, "  - Options:");
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (is_in_scene(imported, option))
            stream_printf(stream, " %s=%s", option->name, option_text(option, &imported->options).text);
    stream_put_char(stream, '\n');
    note(stream, imported->options.threads > 1 && imported->threads_from_pools,
         "The capture names no threads, so each command pool of a submission counts as one; --threads=N "
         "corrects that.");
    note(stream, imported->options.rebind,
         "The program binds again what is bound, so sorting saves it nothing until --rebind=off.");
    note(stream, imported->options.constants == CONSTANTS_PUSH,
         "The program pushes constants for each draw, so add --constants=auto to try instancing.");
}

static void write_techniques(Stream *stream, const Imported *imported) {
    const uint32_t *tally = imported->tally.of;
    const Options *options = &imported->options;
    note(stream, imported_mostly(imported, TALLY_AFTER_PUSH) && options->constants != CONSTANTS_PUSH,
         "Most draws set push constants, which the replay leaves out beside its other techniques.");
    note(stream, tally[TALLY_JOINED] && options->method != METHOD_MULTI,
         "%u %s%s became one draw for each range; --method=multi joins them again.",
         COUNTED(tally[TALLY_MULTI_CALLS], "multi-draw call"));
    note(stream, imported->several_samples, "All draws have msaa=%u, as most of the program's do.",
         options->msaa);
    note(stream, imported->reused_draws && options->method != METHOD_REUSE,
         "The program recorded %u %s%s once for several frames; the replay records in each, unless "
         "--method=reuse.",
         COUNTED(imported->reused_draws, "draw"));
    note(stream, imported->submissions != imported->options.submissions,
         "%u submissions became one; --submissions=N cuts the frame into equal ones.", imported->submissions);
    note(stream, imported->state_switches && options->dynamic_state != DYNAMIC_STATE_ON,
         "%u %s%s of dynamic blend or depth state became pipeline binds.",
         COUNTED(imported->state_switches, "change"));
}

static void write_changed(Stream *stream, const Imported *imported) {
    const uint32_t *tally = imported->tally.of;
    stream_put(stream, "Changed:\n");
    note(stream, true, "All passes draw to one target%s.",
         imported->several_sizes ? ", of the last one's size; the program's have several sizes" : "");
    write_techniques(stream, imported);
    note(stream, tally[TALLY_SUBPASSES], "Subpasses became passes.");
    note(stream, tally[TALLY_PASSES] > imported_passes(imported), "Left out: passes that draw nothing (%u).",
         tally[TALLY_PASSES] - imported_passes(imported));
    note(stream, tally[TALLY_EMPTY_DRAWS], "Left out: %u %s%s without instances or primitives.",
         COUNTED(tally[TALLY_EMPTY_DRAWS], "draw"));
    note(stream, imported->start_is_guessed,
         "Left out as loading: all before the first command buffer that draws. Only a later frame is sure to "
         "be whole.");
    note(stream, imported->loading_draws,
         "Left out as loading: %" PRIu64 " draws long before the first present.", imported->loading_draws);
    note(stream, tally[TALLY_NOT_TRIANGLES], "%u %s%s of points, lines or patches became triangles.",
         COUNTED(tally[TALLY_NOT_TRIANGLES], "draw"));
    note(stream, imported->shaders > LIMIT_SHADERS, "%u shaders were folded onto the limit of %d.",
         imported->shaders, LIMIT_SHADERS);
    note(stream, imported->materials > LIMIT_MATERIALS, "%u materials were folded onto the limit of %d.",
         imported->materials, LIMIT_MATERIALS);
    note(stream, imported->meshes > imported->list.mesh_count,
         "%u meshes were folded onto %u: the last ones share meshes within a factor of two of their size.",
         imported->meshes, imported->list.mesh_count);
    note(stream, imported->shrunk_meshes, "Cut to the limit of %d triangles: %u of the meshes.",
         LIMIT_MESH_VERTICES, imported->shrunk_meshes);
}

// Starts a further line where one grows long.
static void write_calls(Stream *stream, const OtherCall *calls) {
    enum { LONG_LINE = 70 };
    for (size_t i = 0, column = 0; i < arrlenu(calls); i++) {
        bool wraps = column > LONG_LINE;
        column = (wraps ? 0 : column) + strlen(calls[i].name.text) + sizeof "00, ";
        stream_printf(stream, "%s%u %s",
                      !i      ? "    "
                      : wraps ? ",\n    "
                              : ", ",
                      calls[i].count, calls[i].name.text);
    }
    stream_put(stream, calls ? ".\n" : "");
}

static void write_counted(Stream *stream, const Imported *imported) {
    if (imported->list.other_calls)
        stream_put(stream, "Counted but not replayed; dcbench diagnose prices those that it can:\n");
    write_calls(stream, imported->list.other_calls);
}

static void write_unknown(Stream *stream, const Imported *imported) {
    const uint32_t *tally = imported->tally.of;
    stream_put(stream, "Not known:\n");
    note(stream, tally[TALLY_UNSIZED], "The counts behind %u %s%s: each became one draw of two triangles.",
         COUNTED(tally[TALLY_UNSIZED], "indirect or mesh call"));
    note(stream, imported->not_understood, "What these calls bind or draw, since they are not understood:");
    write_calls(stream, imported->not_understood);
    note(stream, tally[TALLY_HIDDEN_WRITES],
         "What %u %s%s written by template hold, which this converter does not show: each is a material of "
         "its own.",
         COUNTED(tally[TALLY_HIDDEN_WRITES], "descriptor set"));
    note(stream, tally[TALLY_MISSING_BUFFERS], "The commands of %u %s%s recorded before the capture starts.",
         COUNTED(tally[TALLY_MISSING_BUFFERS], "command buffer"));
    note(stream, tally[TALLY_UNDESCRIBED],
         "The blend and depth state of %u %s%s without a captured pipeline.",
         COUNTED(tally[TALLY_UNDESCRIBED], "draw"));
    note(stream, tally[TALLY_HIDDEN_PUSHES],
         "Any textures in %u %s%s pushed by template, which this converter does not show.",
         COUNTED(tally[TALLY_HIDDEN_PUSHES], "descriptor set"));
    note(stream, imported->has_push_templates && !tally[TALLY_TEMPLATE_PUSHES],
         "Whether descriptors were pushed by template: the program can, and some converters omit those "
         "calls.");
    note(stream, true, "The real shaders, textures and screen cover: trust the CPU times, not the GPU's.");
}

void imported_write_summary(Stream *stream, const Imported *imported) {
    write_choice(stream, imported);
    write_kept(stream, imported);
    write_changed(stream, imported);
    write_counted(stream, imported);
    write_unknown(stream, imported);
}

void imported_write_runs(Stream *stream, Stream *notes, const Imported *imported) {
    frame_runs_write(stream, imported->runs, imported->frame);
    write_doubts(notes, imported);
}

void imported_finish(Imported *imported) {
    draw_list_finish(&imported->list);
    arrfree(imported->runs);
    arrfree(imported->not_understood);
}
