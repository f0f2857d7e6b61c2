#pragma once

#include <cJSON.h>

// The JSON Schema of a result file. Release with cJSON_Delete().
cJSON *result_schema(void);
