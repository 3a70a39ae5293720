/* The runs may be in a race's record, which the readers of tables know nothing of. */
#include "data/select_data.h"
#include "store/record_costs.h"

ct_status ct_select_data_read_tables(const char *table, const char *features,
                                     const ct_costs_options *options, ct_select_data **data,
                                     ct_error *error) {
    ct_costs_options own = ct_costs_options_for_select(options);
    ct_costs *costs;
    *data = nullptr;
    ct_status status = ct_is_database(table) ? ct_costs_read_record(table, &own, &costs, error)
                                             : ct_costs_read(table, &own, &costs, error);
    return status == CT_OK ? ct_select_data_join(costs, features, data, error)
                           : ct_select_data_finish(data, status, error);
}
