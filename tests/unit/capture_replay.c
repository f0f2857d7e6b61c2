// What a frame's descriptor sets hold, the techniques that replay it, and the calls that are left over.
#include "captures.h"

#include "base/containers.h"

static int start(void **state) {
    (void)state;
    capture_start(false);
    // The first frame has the loading in it.
    frame_of(1, 3);
    begin(1);
    return 0;
}

static void allocate_set(int set) {
    call("vkAllocateDescriptorSets", "'pAllocateInfo':{'descriptorPool':9},'pDescriptorSets':[%d]", set);
}

static void write_image(int set, int binding, int view) {
    call("vkUpdateDescriptorSets",
         "'pDescriptorWrites':[{'dstSet':%d,'dstBinding':%d,'descriptorType':'VK_DESCRIPTOR_TYPE_SAMPLED_"
         "IMAGE','pImageInfo':[{'imageView':%d}]}]",
         set, binding, view);
}

static void write_buffer(int set, const char *suffix, int offset) {
    call("vkUpdateDescriptorSets",
         "'pDescriptorWrites':[{'dstSet':%d,'dstBinding':5,'descriptorType':'VK_DESCRIPTOR_TYPE_UNIFORM_"
         "BUFFER%s','pBufferInfo':[{'buffer':3,'offset':%d}]}]",
         set, suffix, offset);
}

static void draw_with_set(int set) {
    bind_set(1, 0, set, 0);
    draw(1, 3);
}

static uint32_t left_over(const char *name) {
    const OtherCall *calls = capture.imported.list.other_calls;
    for (size_t i = 0; i < arrlenu(calls); i++)
        if (!strcmp(calls[i].name.text, name))
            return calls[i].count;
    return 0;
}

static void a_material_is_what_its_set_holds(void **state) {
    (void)state;
    write_image(20, 0, 7);
    write_image(20, 1, 8);
    draw_with_set(20);
    // The same, in another order and over an earlier write.
    write_image(21, 1, 9);
    write_image(21, 1, 8);
    write_image(21, 0, 7);
    draw_with_set(21);
    write_buffer(21, "_DYNAMIC", 64);
    draw_with_set(21);
    call("vkUpdateDescriptorSets",
         "'pDescriptorCopies':[{'srcSet':20,'dstSet':22,'descriptorCount':1},{'srcSet':20,'srcBinding':1,'"
         "dstSet':22,'dstBinding':1,'descriptorCount':1}]");
    draw_with_set(22);
    write_buffer(22, "", 64);
    draw_with_set(22);
    write_image(23, 0, 8);
    write_image(23, 1, 7);
    draw_with_set(23);
    allocate_set(20);
    write_image(20, 0, 7);
    draw_with_set(20);
    import_buffer();
    assert_draws("m", "0 0 0 0 1 2 3");
}

static void sets_that_a_template_writes_are_followed_or_said_to_be_unknown(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        call("vkUpdateDescriptorSetWithTemplate", "'descriptorSet':%d,'pData':%s", 20 + i,
             i < 2 ? "{'imageInfos':[{'imageView':7}]}" : "{'sType':''}");
        draw_with_set(20 + i);
    }
    assert_int_equal(import_buffer()->options.descriptors, DESCRIPTORS_TEMPLATE);
    assert_draws("m", "0 0 1 2");
    assert_summary("What 2 descriptor sets written by template hold");
}

static void every_set_that_a_frame_writes_is_replayed(void **state) {
    (void)state;
    for (int i = 0; i < 10; i++) {
        allocate_set(20 + i);
        write_image(20 + i, 0, 7 + i / 5);
        draw_with_set(20 + i);
    }
    const Options *options = &import_buffer()->options;
    assert_true(options->descriptors == DESCRIPTORS_UPDATE && options->extra_sets == 8);
    assert_int_equal(left_over("vkUpdateDescriptorSets") + left_over("vkAllocateDescriptorSets"), 0);
    assert_int_equal(left_over("vkCmdBindDescriptorSets"), 10 - 3);
}

static void sets_and_copies_from_loading_are_no_part_of_the_first_frame(void **state) {
    (void)state;
    capture_start(true);
    write_image(20, 0, 7);
    begin(2);
    call("vkCmdCopyBuffer", "'commandBuffer':2");
    submit(2, 0);
    begin(1);
    draw_with_set(20);
    const Options *options = &import_buffer()->options;
    assert_true(options->descriptors == DESCRIPTORS_SETS && !options->extra_sets && !options->uploads);
}

static void the_baseline_has_the_techniques_of_the_program(void **state) {
    call("vkCmdBeginRendering", "'commandBuffer':1,'pRenderingInfo':{}");
    create_pipeline(10, "'pMultisampleState':{'rasterizationSamples':'VK_SAMPLE_COUNT_4_BIT'}");
    bind_pipeline(1, 10);
    for (int i = 0; i < 3; i++) {
        call("vkCmdPushDescriptorSetKHR",
             "'commandBuffer':1,'pDescriptorWrites':[{'pImageInfo':[{'imageView':%d}]}]", 7 + i);
        call("vkCmdPushConstants", "'commandBuffer':1,'stageFlags':1");
        draw(1, 3);
    }
    call("vkCmdResolveImage2", "'commandBuffer':1");
    const Options *options = &import_buffer()->options;
    assert_true(options->descriptors == DESCRIPTORS_PUSH && options->constants == CONSTANTS_PUSH);
    assert_true(options->rendering == RENDERING_DYNAMIC && options->msaa == 4 &&
                options->resolve == RESOLVE_SEPARATE);
    assert_true(arrlenu(capture.imported.list.other_calls) == 1 && left_over("vkCreateGraphicsPipelines"));

    start(state);
    for (int i = 0; i < 2; i++)
        call("vkCmdDrawMultiEXT", "'commandBuffer':1,'drawCount':2,'instanceCount':1,'pVertexInfo':[{'"
                                  "vertexCount':3},{'vertexCount':6}]");
    assert_int_equal(import_buffer()->options.method, METHOD_MULTI);
    assert_draws("j", "0 1 0 1");

    start(state);
    call("vkCmdDrawIndexedIndirect2KHR", "'commandBuffer':1,'pInfo':{'drawCount':4}");
    call("vkCmdDrawIndexedIndirect2KHR", "'commandBuffer':1,'pInfo':{'drawCount':0}");
    assert_int_equal(import_buffer()->options.method, METHOD_INDIRECT_SINGLE);
    assert_draws("t", "2");
}

static void what_a_scene_cannot_say_is_counted(void **state) {
    (void)state;
    static const char *const names[] = {"vkCmdPipelineBarrier", "vkCmdPipelineBarrier2KHR", "vkCmdCopyBuffer",
                                        "vkCmdCopyBuffer2",     "vkCmdCopyBufferToImage",   "vkCmdCopyBuffer",
                                        "vkCmdBlitImage",       "vkCmdBlitImage",           "vkCmdDispatch"};
    begin(2);
    begin(3);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        call(names[i], "'commandBuffer':2");
        call(names[i], "'commandBuffer':3");
    }
    submit(2, 0);
    call("vkCreateImage", "'device':1");
    draw(1, 3);
    const Options *options = &import_buffer()->options;
    assert_true(options->barriers == 2 && options->uploads == 4 && options->texture_uploads == 0.25);
    assert_true(left_over("vkCmdBlitImage") == 2 && left_over("vkCmdDispatch") == 1 &&
                left_over("vkCreateImage") == 1);
    assert_int_equal(left_over("vkCmdCopyBuffer") + left_over("vkCmdDraw"), 0);
    assert_summary("2 vkCmdBlitImage");
}

static void binds_by_address_tell_meshes_apart(void **state) {
    (void)state;
    static const int addresses[][2] = {{1, 5}, {2, 5}, {1, 6}, {1, 5}};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        call("vkCmdBindVertexBuffers3KHR",
             "'commandBuffer':1,'pBindingInfos':[{'addressRange':{'address':'0x7f0000%d000'}}]",
             addresses[i][0]);
        call("vkCmdBindIndexBuffer3KHR",
             "'commandBuffer':1,'pInfo':{'addressRange':{'address':'0x7f0000%d000'}}", addresses[i][1]);
        call("vkCmdDrawIndexed", "'commandBuffer':1,'indexCount':3,'instanceCount':1");
    }
    import_buffer();
    assert_draws("g", "0 1 2 0");
}

static void a_bind_or_draw_that_is_not_understood_is_named(void **state) {
    (void)state;
    call("vkCmdBindResourceHeapEXT", "'commandBuffer':1");
    call("vkCmdDrawSplatsEXT", "'commandBuffer':1");
    call("vkCmdDraw<script>", "'commandBuffer':1");
    draw(1, 3);
    import_buffer();
    assert_int_equal(arrlenu(capture.imported.not_understood), 2);
    assert_summary("not understood:\n    1 vkCmdBindResourceHeapEXT, 1 vkCmdDrawSplatsEXT.");
}

static void a_set_counts_once_however_many_writes_fill_it(void **state) {
    (void)state;
    for (int binding = 0; binding < 4; binding++)
        for (int set = 20; set < 25; set++)
            write_image(set, binding, set);
    for (int set = 20; set < 25; set++)
        draw_with_set(set);
    assert_int_equal(import_buffer()->tally.of[TALLY_WRITTEN_SETS], 5);
    assert_int_equal(capture.imported.options.extra_sets, 0);
    assert_int_equal(left_over("vkUpdateDescriptorSets"), 15);
}

static void a_buffer_that_is_submitted_again_makes_no_calls(void **state) {
    (void)state;
    call("vkCmdSetScissor", "'commandBuffer':1");
    draw(1, 3);
    for (int frame = 0; frame < 3; frame++) {
        submit(1, 0);
        call("vkGetDescriptorEXT", "'device':1");
        present();
    }
    assert_int_equal(import(2)->options.method, METHOD_DIRECT);
    assert_int_equal(left_over("vkCmdSetScissor"), 1);
    assert_int_equal(import(4)->options.method, METHOD_REUSE);
    assert_int_equal(left_over("vkCmdSetScissor"), 0);
    assert_int_equal(left_over("vkGetDescriptorEXT"), 1);
}

static void a_trimmed_capture_s_first_frame_starts_where_its_state_ends(void **state) {
    (void)state;
    for (int is_marked = 0; is_marked <= 1; is_marked++) {
        capture_start(false);
        write_image(20, 0, 7);
        if (is_marked)
            stream_put(&capture.stream, "{\"state\":{\"marker_type\":\"EndMarker\",\"frame_number\":600}}\n");
        write_image(21, 0, 7);
        frame_of(1, 3);
        assert_int_equal(import(0)->tally.of[TALLY_WRITTEN_SETS], is_marked);
        assert_int_equal(capture.imported.start_is_guessed, !is_marked);
    }
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup(name, start)
    const struct CMUnitTest tests[] = {
        TEST(a_material_is_what_its_set_holds),
        TEST(sets_that_a_template_writes_are_followed_or_said_to_be_unknown),
        TEST(every_set_that_a_frame_writes_is_replayed),
        TEST(sets_and_copies_from_loading_are_no_part_of_the_first_frame),
        TEST(a_set_counts_once_however_many_writes_fill_it),
        TEST(a_buffer_that_is_submitted_again_makes_no_calls),
        TEST(a_trimmed_capture_s_first_frame_starts_where_its_state_ends),
        TEST(the_baseline_has_the_techniques_of_the_program),
        TEST(what_a_scene_cannot_say_is_counted),
        TEST(binds_by_address_tell_meshes_apart),
        TEST(a_bind_or_draw_that_is_not_understood_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
