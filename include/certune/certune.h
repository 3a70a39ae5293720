/* certune: algorithm configuration with guarantees. This header includes all the others. */
#ifndef CERTUNE_CERTUNE_H
#define CERTUNE_CERTUNE_H

#include <certune/base.h>
#include <certune/candidates.h>
#include <certune/chooser.h>
#include <certune/costs.h>
#include <certune/curve.h>
#include <certune/dataset.h>
#include <certune/family.h>
#include <certune/fit.h>
#include <certune/input.h>
#include <certune/instances.h>
#include <certune/items.h>
#include <certune/job.h>
#include <certune/learn.h>
#include <certune/matrix.h>
#include <certune/model.h>
#include <certune/plan.h>
#include <certune/race.h>
#include <certune/rules.h>
#include <certune/run.h>
#include <certune/search.h>
#include <certune/select.h>
#include <certune/solve.h>
#include <certune/tracer.h>
#include <certune/tune.h>
#include <certune/verdict.h>

#endif
