/* Reads instances into memory, on many threads. */
#ifndef CT_RUN_LOAD_H
#define CT_RUN_LOAD_H

#include "data/instances.h"
#include "run/runner.h"

/* ct_instances_load, as a step of a method. It also configures the heuristic. */
ct_status ct_load(ct_instances *instances, ct_runner *runner, ct_error *error);

#endif
