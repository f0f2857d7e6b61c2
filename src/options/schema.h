#pragma once

#include <cJSON.h>

// The JSON Schema of a scene file, in its canonical spelling. Release with cJSON_Delete().
cJSON *scene_schema(void);
