/* The graph formats. A reader fills in a zeroed graph's count and lists, and any weights. */
#ifndef CT_MWIS_READERS_H
#define CT_MWIS_READERS_H

#include "families/mwis/graph.h"
#include "io/table.h"

/* In the order of the family's `formats`. */
enum { CT_METIS, CT_DIMACS, CT_MATRIX_MARKET, CT_EDGE_LIST, CT_ADJACENCY, CT_UNKNOWN_FORMAT };

ct_status ct_read_metis(ct_input *input, ct_graph *graph);

/* These leave the edges for ct_graph_link. */
ct_status ct_read_matrix_market(ct_input *input, ct_graph *graph, ct_edges *edges);
/* A list of edges, or an adjacency matrix. */
ct_status ct_read_edge_list(ct_input *input, ct_graph *graph, ct_edges *edges);
/* Reads nothing unless the table is an adjacency matrix, or is `stated` to be one. */
ct_status ct_read_adjacency(ct_table *table, bool stated, ct_graph *graph, ct_edges *edges,
                            bool *found);

/* Whether the current row is how a log or a table of results begins. */
bool ct_is_stray_row(const ct_table *table);
/* Fails for a name such as NaN or 5E+00 among numbers, which would be one more vertex. */
ct_status ct_check_vertex_names(ct_input *input, const ct_names *names);
/* Whether a cell is a number with a fraction, and so hardly a vertex. */
bool ct_is_measurement(const ct_table *table, const char *cell);

/* Links the graph itself, as it must count the distinct edges. */
ct_status ct_read_dimacs(ct_input *input, ct_graph *graph, ct_edges *edges);

/* Reads a file of weights for a graph that has none. Named vertices that are in no edge yet are
 * added. */
ct_status ct_read_weights(ct_input *input, ct_graph *graph);

/* Fails if a header's count is far above what the lines mention, before it costs any memory. */
ct_status ct_check_claimed_vertices(ct_input *input, size_t claimed, size_t mentions);

#endif
