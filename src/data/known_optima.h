/* Gives records their known optima. */
#ifndef CT_DATA_KNOWN_OPTIMA_H
#define CT_DATA_KNOWN_OPTIMA_H

#include "data/records.h"
#include "io/optima.h"

/* Zeroed, it leaves the optima that the instances' own files state. */
typedef struct ct_known_optima {
    const char *path;
    ct_optima list;
} ct_known_optima;

/* `path` may be NULL. Read them before the work, which a bad file would lose. Free them in any
 * case.
 */
ct_status ct_known_optima_read(ct_known_optima *known, const char *path, ct_error *error);
void ct_known_optima_free(ct_known_optima *known);

/* One for each record, NaN where none is known. The caller frees `*optima`. Sets the account but
 * for `beaten`. */
ct_status ct_find_optima(const ct_known_optima *known, const ct_records *records, bool cut_short,
                         double **optima, ct_optima_account *account, ct_error *error);

bool ct_beats_optimum(ct_goal goal, double value, double optimum);

/* The distance from the optimum as a share of it; 0 or 1 where it is 0. */
double ct_gap_to(ct_goal goal, double value, double optimum);

#endif
