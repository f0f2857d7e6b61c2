#pragma once

#define DCBENCH_VERSION "0.2.0"
