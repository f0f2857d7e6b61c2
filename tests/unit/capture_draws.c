// What a frame's commands become.
#include "captures.h"

#include "options/scene_file.h"

#define STAGES(module) "'pStages':[{'module':" #module "}],"
#define DEPTH(test, write) "'pDepthStencilState':{'depthTestEnable':" #test ",'depthWriteEnable':" #write "}"
#define BLEND(factor)                                                                                        \
    "'pColorBlendState':{'pAttachments':[{'blendEnable':1,'dstColorBlendFactor':'VK_BLEND_FACTOR_" factor    \
    "'}]}"
#define TOPOLOGY(name) "'pInputAssemblyState':{'topology':'VK_PRIMITIVE_TOPOLOGY_" name "'}"

static int start(void **state) {
    (void)state;
    capture_start(false);
    begin(1);
    return 0;
}

static void draw_with(int pipeline, int vertices) {
    bind_pipeline(1, pipeline);
    draw(1, vertices);
}

static void variants_share_a_shader_unless_that_would_lose_a_bind(void **state) {
    (void)state;
    create_pipeline(10, STAGES(7) DEPTH(true, true));
    create_pipeline(11, STAGES(7) DEPTH(1, 0) "," BLEND("ONE_MINUS_SRC_ALPHA"));
    create_pipeline(12, STAGES(7) DEPTH(0, 1) "," BLEND("ONE"));
    create_pipeline(13, STAGES(7) DEPTH(true, true));
    create_pipeline(14, STAGES(8) "'pDepthStencilState':{'depthTestEnable':1,'depthWriteEnable':1,'"
                                  "depthCompareOp':'VK_COMPARE_OP_ALWAYS'}");
    for (int i = 0; i < 6; i++)
        draw_with(10 + i % 5, 3);
    import_buffer();
    assert_draws("sbd", "003 011 020 103 202 003");
}

static void dynamic_state_counts_only_where_the_pipeline_leaves_it_open(void **state) {
    (void)state;
    create_pipeline(10, STAGES(7)
                            DEPTH(0, 0) ",'pDynamicState':{'pDynamicStates':['VK_DYNAMIC_STATE_DEPTH_TEST_"
                                        "ENABLE_EXT','VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE','VK_DYNAMIC_STATE_"
                                        "COLOR_BLEND_ENABLE_EXT','VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY']}");
    create_pipeline(11, STAGES(8) DEPTH(1, 1));
    call("vkCmdSetDepthTestEnableEXT", "'commandBuffer':1,'depthTestEnable':1");
    call("vkCmdSetDepthWriteEnable", "'commandBuffer':1,'depthWriteEnable':true");
    draw_with(10, 6);
    call("vkCmdSetDepthWriteEnable", "'commandBuffer':1,'depthWriteEnable':false");
    call("vkCmdSetColorBlendEnableEXT", "'commandBuffer':1,'pColorBlendEnables':[true]");
    call("vkCmdSetPrimitiveTopology",
         "'commandBuffer':1,'primitiveTopology':'VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN'");
    draw(1, 6);
    draw_with(11, 6);
    import_buffer();
    assert_draws("sbdt", "0032 0114 1032");
    assert_int_equal(capture.imported.options.dynamic_state, DYNAMIC_STATE_ON);
}

static void a_linked_pipeline_has_the_state_of_its_libraries(void **state) {
    (void)state;
    create_pipeline(10, TOPOLOGY("TRIANGLE_STRIP"));
    create_pipeline(11, STAGES(7) DEPTH(1, 0));
    create_pipeline(12, BLEND("ONE"));
    create_pipeline(13, "'pNext':{'sType':'other','pNext':{'pLibraries':[10,11,12]}}");
    call("vkDestroyPipeline", "'pipeline':11");
    draw_with(13, 6);
    import_buffer();
    assert_draws("bdt", "214");
}

static void a_reused_handle_is_another_pipeline(void **state) {
    (void)state;
    create_pipeline(10, STAGES(7) DEPTH(1, 1));
    draw_with(10, 3);
    submit(1, 0);
    call("vkDestroyPipeline", "'pipeline':10");
    create_pipeline(10, STAGES(8) BLEND("ZERO"));
    begin(1);
    draw_with(10, 3);
    import_buffer();
    assert_draws("sb", "00 11");
}

static void shader_objects_take_all_state_from_commands(void **state) {
    (void)state;
    call("vkCmdSetDepthTestEnable", "'commandBuffer':1,'depthTestEnable':true");
    for (int i = 0; i < 3; i++) {
        call("vkCmdBindShadersEXT",
             "'commandBuffer':1,'pStages':['VK_SHADER_STAGE_FRAGMENT_BIT'],'pShaders':[%d]", 5 + i % 2);
        draw(1, 3);
    }
    import_buffer();
    assert_draws("sd", "01 11 01");
}

static void compute_binds_leave_graphics_alone(void **state) {
    (void)state;
    bind_set(1, 0, 20, 0);
    draw_with(10, 3);
    call("vkCmdBindPipeline",
         "'commandBuffer':1,'pipelineBindPoint':'VK_PIPELINE_BIND_POINT_COMPUTE','pipeline':11");
    call("vkCmdBindDescriptorSets",
         "'commandBuffer':1,'pipelineBindPoint':'VK_PIPELINE_BIND_POINT_COMPUTE','pDescriptorSets':[21]");
    call("vkCmdBindDescriptorSets2",
         "'commandBuffer':1,'pBindDescriptorSetsInfo':{'stageFlags':'0x00000020','pDescriptorSets':[22]}");
    call("vkCmdDispatch", "'commandBuffer':1");
    draw(1, 3);
    assert_int_equal(import_buffer()->tally.of[TALLY_PIPELINE_BINDS], 1);
    assert_draws("sm", "00 00");
    assert_summary("1 vkCmdDispatch");
}

static void a_material_is_the_sets_that_the_pipeline_reads_but_for_rings(void **state) {
    (void)state;
    call("vkCreateDescriptorSetLayout", "'pCreateInfo':{'pBindings':[{'descriptorType':'VK_DESCRIPTOR_TYPE_"
                                        "UNIFORM_BUFFER_DYNAMIC'}]},'pSetLayout':2");
    call("vkCreateDescriptorSetLayout",
         "'pCreateInfo':{'pBindings':[{'descriptorType':'VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC'},{'"
         "descriptorType':'VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE'}]},'pSetLayout':3");
    call("vkCreatePipelineLayout", "'pCreateInfo':{'pSetLayouts':[3,2,3]},'pPipelineLayout':4");
    create_pipeline(10, "'layout':4");
    bind_pipeline(1, 10);
    bind_set(1, 2, 40, 1);
    static const int binds[][2] = {{0, 20}, {0, 20}, {1, 30}, {1, 31}, {3, 50},
                                   {2, 41}, {0, 21}, {0, 20}, {2, 40}};
    for (size_t i = 0; i < sizeof binds / sizeof *binds; i++) {
        bind_set(1, binds[i][0], binds[i][1], 1);
        draw(1, 3);
    }
    assert_int_equal(import_buffer()->options.constants, CONSTANTS_AUTO);
    assert_draws("m", "0 0 0 0 0 1 2 1 0");
}

static void pushed_images_make_a_material_and_pushed_buffers_do_not(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        if (i != 1)
            call("vkCmdPushDescriptorSetKHR",
                 "'commandBuffer':1,'pDescriptorWrites':[{'pImageInfo':[{'imageView':%d}]}]", i == 2 ? 8 : 7);
        call("vkCmdPushDescriptorSetKHR",
             "'commandBuffer':1,'pDescriptorWrites':[{'pBufferInfo':[{'buffer':9,'offset':%d}]}]", i);
        draw(1, 3);
    }
    import_buffer();
    assert_draws("m", "0 0 1 0");
}

static void pushes_by_template_are_followed_or_said_to_be_unknown(void **state) {
    static const char *const data[] = {"{'imageInfos':[{'imageView':7}]}", "{'imageInfos':[{'imageView':8}]}",
                                       "{'sType':'','pImageInfo':[{'imageView':9}]}"};
    for (int i = 0; i < 3; i++) {
        call("vkCmdPushDescriptorSetWithTemplateKHR", "'commandBuffer':1,'pData':%s", data[i]);
        draw(1, 3);
    }
    import_buffer();
    assert_draws("m", "0 1 1");
    assert_summary("1 descriptor set pushed by template");

    start(state);
    call("vkCreateDescriptorUpdateTemplate",
         "'pCreateInfo':{'templateType':'VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR'}");
    draw(1, 3);
    import_buffer();
    assert_summary("Whether descriptors were pushed by template");
}

static void topology_decides_the_triangles(void **state) {
    (void)state;
    static const char *const infos[] = {TOPOLOGY("TRIANGLE_LIST"),
                                        TOPOLOGY("TRIANGLE_STRIP"),
                                        TOPOLOGY("TRIANGLE_LIST_WITH_ADJACENCY"),
                                        TOPOLOGY("TRIANGLE_STRIP_WITH_ADJACENCY"),
                                        TOPOLOGY("POINT_LIST"),
                                        TOPOLOGY("LINE_LIST"),
                                        TOPOLOGY("LINE_STRIP")};
    for (int i = 0; i < 7; i++) {
        create_pipeline(10 + i, infos[i]);
        draw_with(10 + i, 13);
    }
    import_buffer();
    assert_draws("t", "4 11 2 4 13 6 12");
    assert_summary("3 draws of points, lines or patches");
}

static void meshes_of_one_size_differ_by_where_they_lie(void **state) {
    (void)state;
    static const int places[][3] = {{5, 0, 0}, {5, 6, 0}, {5, 0, -4}, {6, 0, 0}, {5, 0, 0}};
    for (int i = 0; i < 5; i++) {
        call("vkCmdBindVertexBuffers2", "'commandBuffer':1,'pBuffers':[%d],'pOffsets':[0]", places[i][0]);
        call("vkCmdDrawIndexed",
             "'commandBuffer':1,'indexCount':6,'instanceCount':%d,'firstIndex':%d,'vertexOffset':%d", i + 1,
             places[i][1], places[i][2]);
    }
    import_buffer();
    assert_draws("gi", "01 12 23 34 05");
}

static void each_kind_of_draw_is_kept_or_accounted_for(void **state) {
    (void)state;
    call("vkCmdDrawMultiEXT", "'commandBuffer':1,'drawCount':3,'instanceCount':2,'pVertexInfo':[{'"
                              "vertexCount':3},{'vertexCount':0},{'vertexCount':9}]");
    call("vkCmdDraw", "'commandBuffer':1,'vertexCount':3,'instanceCount':0");
    call("vkCmdDrawIndirect", "'commandBuffer':1,'drawCount':0");
    call("vkCmdDrawIndexedIndirectCountKHR", "'commandBuffer':1,'maxDrawCount':500");
    call("vkCmdDrawMeshTasksEXT", "'commandBuffer':1,'groupCountX':4,'groupCountY':1,'groupCountZ':1");
    assert_int_equal(import_buffer()->tally.of[TALLY_DRAW_CALLS], 5);
    assert_draws("gti", "012 132 221 321");
    assert_summary("3 draws without instances or primitives");
    assert_summary("2 indirect or mesh calls");
    assert_draws("j", "0 1 0 0");
}

static void passes_follow_subpasses_and_dynamic_rendering(void **state) {
    (void)state;
    static const char rendering[] =
        "'commandBuffer':1,'pRenderingInfo':{'flags':%s,'renderArea':{'extent':{'width':320,'height':200}}}";
    begin_pass(1, 64);
    begin_pass(1, 4096);
    draw(1, 3);
    call("vkCmdNextSubpass2KHR", "'commandBuffer':1");
    draw(1, 3);
    static const char *const flags[] = {"2", "4", "'0x00000004'", "'VK_RENDERING_RESUMING_BIT'", "0"};
    for (int i = 0; i < 5; i++) {
        call("vkCmdBeginRenderingKHR", rendering, flags[i]);
        draw(1, 3);
    }
    assert_int_equal(import_buffer()->options.size.width, 320);
    assert_draws("p", "0 1 2 2 2 2 3");
    assert_summary("several sizes");
    assert_summary("passes that draw nothing (1)");
}

static void pools_stand_for_threads_only_within_a_submission(void **state) {
    (void)state;
    capture.thread = 0;
    for (int buffer = 1; buffer <= 3; buffer++) {
        call("vkAllocateCommandBuffers", "'pAllocateInfo':{'commandPool':%d},'pCommandBuffers':[%d]",
             10 + buffer, buffer);
        record(buffer, 2, 3);
    }
    submit(1, 0);
    call("vkQueueSubmit", "'pSubmits':[{'pCommandBuffers':[2,3]}]");
    present();
    assert_int_equal(import(0)->options.threads, 2);
}

static void secondaries_count_where_and_as_often_as_they_are_executed(void **state) {
    (void)state;
    begin(2);
    capture.thread = 2;
    begin(3);
    begin(4);
    draw(3, 6);
    draw(2, 3);
    draw(4, 27);
    draw(3, 9);
    begin_pass(1, 160);
    call("vkCmdExecuteCommands", "'commandBuffer':1,'pCommandBuffers':[3,2,99]");
    begin_pass(1, 160);
    call("vkCmdExecuteCommands", "'commandBuffer':1,'pCommandBuffers':[2]");
    assert_int_equal(import_buffer()->options.threads, 2);
    assert_draws("tp", "20 30 10 11");
    assert_summary("1 command buffer recorded before the capture starts");
}

static void what_passes_a_limit_is_folded_and_said(void **state) {
    (void)state;
    for (int i = 0; i < LIMIT_MESHES + 10; i++) {
        if (i <= LIMIT_SHADERS)
            bind_pipeline(1, 10 + i);
        if (i <= LIMIT_MATERIALS)
            bind_set(1, 0, 10 + i, 0);
        draw(1, i ? 3 * i : 9000000);
    }
    const Imported *imported = import_buffer();
    assert_summary("4097 shaders were folded onto the limit of 4096");
    assert_summary("16385 materials were folded onto the limit of 16384");
    assert_summary("65546 meshes were folded onto 65506");
    assert_summary("1000000 triangles: 1 of the meshes");

    Stream text;
    imported_write_scene(stream_open(&text), imported);
    stream_close(&text);
    SceneFile scene;
    assert_true(scene_file_parse(text.text, text.size, &scene, &capture.error));
    assert_int_equal(scene.list->draw_count, LIMIT_MESHES + 10);
    scene_file_finish(&scene);
    free(text.text);
}

static void what_cannot_be_folded_is_refused(void **state) {
    for (int i = 0; i <= LIMIT_LISTED_PASSES; i++) {
        begin_pass(1, 160);
        draw(1, 3);
    }
    submit(1, 5);
    assert_refused(0, "frame 1: its 4097 passes are more than a scene's limit of 4096");

    start(state);
    call("vkCmdDraw", "'commandBuffer':1,'vertexCount':3,'instanceCount':16000001");
    submit(1, 5);
    assert_refused(0, "16000001 instances");

    start(state);
    draw(1, 3);
    for (int i = 1; i <= 20; i++) {
        begin(i + 1);
        call("vkCmdExecuteCommands", "'commandBuffer':%d,'pCommandBuffers':[%d,%d]", i + 1, i, i);
    }
    submit(21, 5);
    assert_refused(0, "1048576 draws are more than a scene's limit of 1000000");
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup(name, start)
    const struct CMUnitTest tests[] = {
        TEST(variants_share_a_shader_unless_that_would_lose_a_bind),
        TEST(dynamic_state_counts_only_where_the_pipeline_leaves_it_open),
        TEST(a_linked_pipeline_has_the_state_of_its_libraries),
        TEST(a_reused_handle_is_another_pipeline),
        TEST(shader_objects_take_all_state_from_commands),
        TEST(compute_binds_leave_graphics_alone),
        TEST(a_material_is_the_sets_that_the_pipeline_reads_but_for_rings),
        TEST(pushed_images_make_a_material_and_pushed_buffers_do_not),
        TEST(pushes_by_template_are_followed_or_said_to_be_unknown),
        TEST(topology_decides_the_triangles),
        TEST(meshes_of_one_size_differ_by_where_they_lie),
        TEST(each_kind_of_draw_is_kept_or_accounted_for),
        TEST(passes_follow_subpasses_and_dynamic_rendering),
        TEST(secondaries_count_where_and_as_often_as_they_are_executed),
        TEST(pools_stand_for_threads_only_within_a_submission),
        TEST(what_passes_a_limit_is_folded_and_said),
        TEST(what_cannot_be_folded_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
