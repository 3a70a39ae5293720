#include "run/load.h"

#include "run/batch.h"
#include "run/messages.h"

ct_status ct_load(ct_instances *instances, ct_runner *runner, ct_error *error) {
    CT_TRY(ct_heuristic_configure(&instances->heuristic, error));
    if (instances->loaded.count)
        return CT_OK;
    ct_batch batch = {.keeps_instances = true};
    ct_status status =
        ct_batch_run(&batch, runner, (ct_inputs){instances}, nullptr, nullptr, error);
    if (status == CT_OK)
        instances->loaded = batch.records;
    else
        ct_unload(&instances->heuristic.family, &batch.records);
    return status;
}

ct_status ct_instances_load(ct_instances *instances, ct_runner *runner, ct_error *error) {
    ct_error cause = {};
    ct_runner spare = {};
    runner = ct_runner_begin(runner, &spare);
    return ct_runner_end(runner, ct_load(instances, runner, &cause), &cause, error);
}
