// Which frame is imported, from which forms of text.
#include "captures.h"

#include "base/text.h"

static int start(void **state) {
    (void)state;
    capture_start(true);
    return 0;
}

static void the_usual_frame_is_neither_loading_nor_a_spike_nor_the_exit(void **state) {
    (void)state;
    for (int i = 0; i < 50; i++)
        frame_of(2, 3);
    frame_of(150, 3);
    for (int i = 0; i < 5; i++)
        frame_of(40 + i, 3);
    frame_of(1, 3);
    present();
    assert_int_equal(import(0)->list.draw_count, 44);
    assert_summary("frame 56 of 58, the last of the usual kind");
    assert_int_equal(import(51)->list.draw_count, 150);
    assert_refused(58, "frame 58 draws nothing");
    assert_refused(59, "the capture has frames 1 to 58");
}

static void a_loading_screen_gains_nothing_by_lasting_long(void **state) {
    (void)state;
    for (int i = 0; i < 1000; i++)
        frame_of(6, 3);
    for (int i = 0; i < 10; i++)
        frame_of(20, 3);
    assert_int_equal(import(0)->frame, 1010);
}

static void a_command_buffer_begun_for_the_next_frame_is_no_cut(void **state) {
    (void)state;
    record(1, 2, 3);
    submit(1, 0);
    begin(2);
    call("vkCmdSetDepthWriteEnable", "'commandBuffer':2");
    present();
    assert_false(import(0)->cut_off);
}

static void marks_end_a_headsets_frames_and_without_them_the_summary_says_it_guessed(void **state) {
    static const char *const chains[] = {
        "null",
        "{'sType':'other','pNext':{'sType':'VK_STRUCTURE_TYPE_FRAME_BOUNDARY_EXT','flags':'0x00000001'}}",
        "null"};
    for (int way = 0; way < 3; way++) {
        start(state);
        call("vkCreateDevice", "'pCreateInfo':{'ppEnabledExtensionNames':['VK_EXT_frame_boundary']}");
        record(1, 1, 3);
        record(2, 1, 6);
        if (way == 2)
            call("vkCmdInsertDebugUtilsLabelEXT",
                 "'commandBuffer':2,'pLabelInfo':{'pLabelName':'vr-marker,frame_end,type,application'}");
        for (int frame = 0; frame < 3; frame++) {
            call("vkQueueSubmit", "'pSubmits':[{'pNext':{'sType':'VK_STRUCTURE_TYPE_FRAME_BOUNDARY_EXT','"
                                  "flags':0},'pCommandBuffers':[1]}],'fence':7");
            call("vkQueueSubmit", "'pSubmits':[{'pNext':%s,'pCommandBuffers':[2]}],'fence':7", chains[way]);
            if (way == 1)
                present();
        }
        assert_int_equal(import(0)->frame_count, way ? 3 : 6);
        assert_draws("t", way ? "1 2" : "2");
        if (!way) {
            assert_summary("dcbench guessed");
            assert_summary("enables VK_EXT_frame_boundary");
        }
    }
}

static void a_frame_has_what_was_submitted_in_that_order(void **state) {
    (void)state;
    record(1, 1, 3);
    record(2, 1, 6);
    record(3, 1, 27);
    submit(1, 0);
    present();
    call("vkQueueSubmit2KHR", "'queue':2,'pSubmits':[{'pCommandBufferInfos':[{'commandBuffer':2}]},{'"
                              "pCommandBufferInfos':[{'commandBuffer':1}]}]");
    call("vkResetCommandBuffer", "'commandBuffer':2");
    record(2, 1, 9);
    submit(2, 7);
    stream_put(&capture.stream,
               "{\"vkFunc\":{\"name\":\"vkQueueSubmit\",\"return\":\"VK_ERROR_DEVICE_LOST\",\"args\":{"
               "\"pSubmits\":[{\"pCommandBuffers\":[3]}]}}}\n");
    call("vkFreeCommandBuffers", "'pCommandBuffers':[1,2]");
    present();
    assert_int_equal(import(2)->reused_draws, 1);
    assert_draws("tp", "20 11 32");
}

static void resetting_a_pool_empties_only_its_buffers(void **state) {
    (void)state;
    for (int i = 1; i <= 3; i++) {
        call("vkAllocateCommandBuffers", "'pAllocateInfo':{'commandPool':%d},'pCommandBuffers':[%d]", 10 + i,
             i);
        record(i, 1, 3 * i);
    }
    call("vkResetCommandPool", "'commandPool':11");
    call("vkDestroyCommandPool", "'commandPool':13");
    call("vkQueueSubmit", "'pSubmits':[{'pCommandBuffers':[1,2,3]}]");
    assert_int_equal(import(0)->tally.of[TALLY_MISSING_BUFFERS], 2);
    assert_draws("t", "2");
}

static void without_presents_a_fence_a_wait_or_reuse_ends_a_frame(void **state) {
    (void)state;
    begin(9);
    submit(9, 7);
    record(1, 1, 3);
    record(2, 1, 6);
    submit(1, 0);
    submit(2, 7);
    submit(1, 0);
    call("vkQueueWaitIdle", "'queue':1");
    submit(2, 0);
    submit(2, 0);
    record(2, 1, 9);
    submit(2, 0);
    static const char *const frames[] = {"1 2", "1", "2", "2", "3"};
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(import(i + 1)->frame_count, 5);
        assert_draws("t", frames[i]);
    }
}

static void long_loading_before_the_first_present_is_left_out_and_said(void **state) {
    (void)state;
    record(1, 10000, 3);
    for (int i = 0; i < 8; i++)
        submit(1, 7);
    frame_of(2, 3);
    assert_int_equal(import(1)->list.draw_count, 2);
    assert_summary("Left out as loading: 80000 draws");
}

static void frame_markers_end_frames_only_where_nothing_is_presented(void **state) {
    (void)state;
    for (int presents = 0; presents < 2; presents++) {
        if (presents)
            capture_start(false);
        record(1, 1, 3);
        for (int i = 0; i < 3; i++) {
            submit(1, 7);
            submit(1, 7);
            if (presents)
                present();
            stream_put(&capture.stream, "{\"frame\":{\"marker_type\":\"EndMarker\",\"frame_number\":1}}\n");
        }
        assert_int_equal(import(0)->frame_count, 3);
        assert_draws("t", "1 1");
    }
}

static void three_frames(void) {
    call("vkAcquireNextImageKHR", "'device':1");
    for (int i = 1; i <= 3; i++)
        frame_of(4 - i, 3 * i);
}

// The records as version 1 writes them by default.
static char *as_array(const char *lines) {
    Stream array;
    stream_put(stream_open(&array), "[\n");
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
        cJSON *item = cJSON_ParseWithOpts(line, NULL, false);
        char *text = cJSON_Print(item);
        stream_printf(&array, "%s%s", line == lines ? "" : ",\n", text);
        free(text);
        cJSON_Delete(item);
    }
    stream_put(&array, "\n]\n");
    return stream_close(&array);
}

static void check_every_cut(const char *text) {
    size_t ends[3];
    const char *at = text;
    for (int i = 0; i < 3; i++) {
        at = strstr(at, "\"queue\"");
        for (int braces = 0; braces < 3; braces++)
            at = strchr(at, '}') + 1;
        ends[i] = (size_t)(at - text);
    }
    for (size_t size = 1; size <= ends[2]; size++) {
        uint32_t whole = 0;
        while (whole < 3 && size >= ends[whole])
            whole++;
        assert_int_equal(import_text(text, size, 0), whole > 0);
        bool between_frames = whole && size <= ends[whole - 1] + 1 && *text != '[';
        if (!whole || between_frames ||
            (!capture.imported.cut_off && *text != '[' && strchr("}\n", text[size - 1])))
            continue;
        assert_true(capture.imported.cut_off);
        assert_int_equal(capture.imported.frame, whole);
        assert_int_equal(capture.imported.list.draw_count, 4 - whole);
    }
}

static void a_capture_cut_anywhere_gives_its_last_whole_frame(void **state) {
    (void)state;
    three_frames();
    check_every_cut(capture_text());
    char *array = as_array(capture_text());
    check_every_cut(array);
    assert_summary("cut off");
    assert_summary("Frame 2 is more like the rest");
    free(array);
}

static char *with_line_ends(const char *lines, const char *start, const char *end) {
    Stream text;
    stream_put(stream_open(&text), start);
    for (const char *at = lines; *at; at++)
        *at == '\n' ? stream_put(&text, end) : stream_put_char(&text, *at);
    return stream_close(&text);
}

static void each_form_of_the_text_gives_the_same_frame(void **state) {
    (void)state;
    three_frames();
    const char *lines = capture_text();
    char *array = as_array(lines);
    char *forms[] = {
        array,
        text_format("[gfxrecon] INFO - A message\n%s", array),
        text_format("%.*s", (int)strlen(array) - 4, array + 2),
        with_line_ends(lines, "\xef\xbb\xbf", "\r\n"),
        with_line_ends(lines, "\n", " \n\n"),
        with_line_ends(lines, "[gfxrecon] INFO - A message\n", "[gfxrecon] WARNING - Another\n\n"),
        text_format("{\"header\":{\"source-path\":\"C:\\Games\\a.gfxr\"}}\n%.*s", (int)strlen(lines) - 1,
                    lines),
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_true(import_text(forms[i], strlen(forms[i]), 0));
        assert_false(capture.imported.cut_off);
        assert_int_equal(capture.imported.frame_count, 3);
        assert_draws("t", "2 2");
        free(forms[i]);
    }
}

static void floats_that_are_no_numbers_do_no_harm(void **state) {
    (void)state;
    begin(1);
    call("vkCmdBeginRenderPass", "'commandBuffer':1,'pRenderPassBegin':{'pClearValues':[{'float32':[nan,-nan,"
                                 "inf,-inf],'depth':nan}],'renderArea':{'extent':{'width':64,'height':32}}}");
    draw(1, 3);
    assert_int_equal(import_buffer()->options.size.height, 32);
}

static void what_is_no_capture_is_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"hello\n", "not a GFXReconstruct capture"},
        {"{\"draws\": 900}\n", "no Vulkan calls"},
        {"{\n  \"draws\": 900\n}\n", "no Vulkan calls"},
        {"[1, 2]", "line 1 is not part of a JSON object"},
        {"[{\"a\": 1},\n{\"b\" 2},\n{}]", "line 2 is not part of a JSON object"},
        {"{}\n{\"a\":\n{}\n", "line 2 is not a JSON object"},
        {"GFXR", "give its path"},
        {"\x1f\x8b", "zcat"},
        {"\xfd"
         "7zXZ",
         "xzcat"},
        {"\xff\xfe{", "UTF-16"},
        {"{\"index\":1,\"function\":{\"name\":\"D3D12CreateDevice\"}}\n", "Direct3D 12"},
        {"{\"index\":1,\"function\":{\"name\":\"vkCreateInstance\"}}\n",
         "no frame of the capture submits a draw"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(import_text(cases[i][0], strlen(cases[i][0]), 0));
        assert_holds(capture.error.text, cases[i][1]);
    }
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup(name, start)
    const struct CMUnitTest tests[] = {
        TEST(the_usual_frame_is_neither_loading_nor_a_spike_nor_the_exit),
        TEST(a_loading_screen_gains_nothing_by_lasting_long),
        TEST(a_command_buffer_begun_for_the_next_frame_is_no_cut),
        TEST(marks_end_a_headsets_frames_and_without_them_the_summary_says_it_guessed),
        TEST(a_frame_has_what_was_submitted_in_that_order),
        TEST(resetting_a_pool_empties_only_its_buffers),
        TEST(without_presents_a_fence_a_wait_or_reuse_ends_a_frame),
        TEST(long_loading_before_the_first_present_is_left_out_and_said),
        TEST(frame_markers_end_frames_only_where_nothing_is_presented),
        TEST(a_capture_cut_anywhere_gives_its_last_whole_frame),
        TEST(each_form_of_the_text_gives_the_same_frame),
        TEST(floats_that_are_no_numbers_do_no_harm),
        TEST(what_is_no_capture_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
