#pragma once

#define DCBENCH_VERSION "0.1.0"
