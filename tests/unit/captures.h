// Writes small captures in the words of either version of gfxrecon-convert, and imports them.
#pragma once

#include "base/stream.h"
#include "import/capture.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static struct {
    Stream stream;
    bool old; // Version 0.9.
    int thread;
    Imported imported;
    Error error;
} capture;

static inline char *capture_text(void) {
    return capture.stream.text;
}

static inline void capture_start(bool old) {
    free(capture_text());
    capture.old = old;
    capture.thread = 1;
    stream_put(stream_open(&capture.stream), "{\"header\":{\"source-path\":\"secret.gfxr\"}}\n");
}

// `args` has ' for ".
PRINTF_LIKE(2, 3) static inline void call(const char *name, const char *args, ...) {
    char text[2048];
    va_list values;
    va_start(values, args);
    vsnprintf(text, sizeof text, args, values);
    va_end(values);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    if (capture.old)
        stream_printf(&capture.stream, "{\"index\":1,\"vkFunc\":{\"name\":\"%s\",\"args\":{%s}}}\n", name,
                      text);
    else
        stream_printf(&capture.stream,
                      "{\"index\":1,\"function\":{\"name\":\"%s\",\"thread\":%d,\"args\":{%s}}}\n", name,
                      capture.thread, text);
}

static inline void begin(int buffer) {
    call("vkBeginCommandBuffer", "'commandBuffer':%d", buffer);
}

static inline void begin_pass(int buffer, int width) {
    call("vkCmdBeginRenderPass",
         "'commandBuffer':%d,'pRenderPassBegin':{'renderArea':{'extent':{'width':%d,'height':90}}}", buffer,
         width);
}

static inline void create_pipeline(int pipeline, const char *info) {
    call("vkCreateGraphicsPipelines", "'pCreateInfos':[{%s}],'pPipelines':[%d]", info, pipeline);
}

static inline void bind_pipeline(int buffer, int pipeline) {
    call("vkCmdBindPipeline",
         "'commandBuffer':%d,'pipelineBindPoint':'VK_PIPELINE_BIND_POINT_GRAPHICS','pipeline':%d", buffer,
         pipeline);
}

static inline void bind_set(int buffer, int number, int set, int offsets) {
    call("vkCmdBindDescriptorSets",
         "'commandBuffer':%d,'pipelineBindPoint':'VK_PIPELINE_BIND_POINT_GRAPHICS','firstSet':%d,'"
         "pDescriptorSets':[%d],'dynamicOffsetCount':%d",
         buffer, number, set, offsets);
}

static inline void draw(int buffer, int vertices) {
    call("vkCmdDraw", "'commandBuffer':%d,'vertexCount':%d,'instanceCount':1", buffer, vertices);
}

static inline void submit(int buffer, int fence) {
    call("vkQueueSubmit", "'pSubmits':[{'pCommandBuffers':[%d]}],'fence':%d", buffer, fence);
}

static inline void present(void) {
    call("vkQueuePresentKHR", "'queue':1");
}

static inline void record(int buffer, int draws, int vertices) {
    begin(buffer);
    begin_pass(buffer, 160);
    for (int i = 0; i < draws; i++)
        draw(buffer, vertices);
    call("vkEndCommandBuffer", "'commandBuffer':%d", buffer);
}

static inline void frame_of(int draws, int vertices) {
    record(1, draws, vertices);
    submit(1, 0);
    present();
}

static inline bool import_text(const char *text, size_t size, uint32_t frame) {
    imported_finish(&capture.imported);
    FILE *stream = tmpfile();
    assert_int_equal(fwrite(text, 1, size, stream), size);
    rewind(stream);
    bool read = capture_read(stream, (FrameChoice){.frame = frame}, &capture.imported, &capture.error);
    fclose(stream);
    return read;
}

static inline const Imported *import(uint32_t frame) {
    const char *text = capture_text();
    if (!import_text(text, capture.stream.size, frame))
        fail_msg("%s", capture.error.text);
    return &capture.imported;
}

// Imports the capture, with buffer 1 as its only frame.
static inline const Imported *import_buffer(void) {
    submit(1, 0);
    present();
    return import(0);
}

static inline void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("no '%s' in: %s", part, text);
}

static inline void assert_refused(uint32_t frame, const char *cause) {
    const char *text = capture_text();
    assert_false(import_text(text, capture.stream.size, frame));
    assert_holds(capture.error.text, cause);
}

static inline void assert_summary(const char *part) {
    Stream summary;
    imported_write_summary(stream_open(&summary), &capture.imported);
    assert_holds(stream_close(&summary), part);
    free(summary.text);
}

// Of each draw, one number for each letter of `fields`: shader, material, mesh (g), triangles, instances,
// blend, depth, pass and joins.
static inline void assert_draws(const char *fields, const char *expected) {
    const DrawList *list = &capture.imported.list;
    Stream shown;
    stream_open(&shown);
    for (const ListedDraw *item = list->draws; item < list->draws + list->draw_count; item++) {
        static const char letters[] = "smgtibdpj";
        const uint32_t values[] = {item->shader,
                                   item->material,
                                   item->mesh,
                                   list->mesh_triangles[item->mesh],
                                   item->instances,
                                   item->blend,
                                   item->depth_test + 2U * item->depth_write,
                                   item->pass,
                                   item->joins};
        stream_put(&shown, item == list->draws ? "" : " ");
        for (const char *field = fields; *field; field++)
            stream_printf(&shown, "%u", values[strchr(letters, *field) - letters]);
    }
    assert_string_equal(stream_close(&shown), expected);
    free(shown.text);
}
