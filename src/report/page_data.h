/* What a web page holds of a result. */
#ifndef CT_REPORT_PAGE_DATA_H
#define CT_REPORT_PAGE_DATA_H

#include "report/result.h"

/* The result and its figures as JSON, thinned to keep the page under 1 MB. The caller frees it;
 * NULL if memory runs out. */
char *ct_page_data(const ct_result *result);

#endif
