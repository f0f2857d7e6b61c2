#pragma once

#include "analysis/history.h"
#include "report/report.h"

// Its charts borrow the history's results.
Report history_report(const History *history);
