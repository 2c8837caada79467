#include "stats/factorial.h"

#include <gsl/gsl_multifit.h>
#include <math.h>

enum { CELLS = 4 };

/* Stands in for no noise at all, which would be an infinite weight. */
#define LEAST_VARIANCE 1e-16

void factorial_fit(const Centre cells[CELLS], Shift terms[TERM_COUNT])
{
    double design[CELLS * CELLS] = {1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 1, 1, 1};
    double means[CELLS], weights[CELLS], coefficients[CELLS] = {0}, covariance[CELLS * CELLS] = {0},
                                         residual;
    for (int i = 0; i < CELLS; i++) {
        means[i] = cells[i].mean;
        weights[i] = 1 / fmax(cells[i].variance, LEAST_VARIANCE);
    }
    gsl_matrix_view x = gsl_matrix_view_array(design, CELLS, CELLS),
                    v = gsl_matrix_view_array(covariance, CELLS, CELLS);
    gsl_vector_view y = gsl_vector_view_array(means, CELLS),
                    w = gsl_vector_view_array(weights, CELLS),
                    c = gsl_vector_view_array(coefficients, CELLS);
    gsl_multifit_linear_workspace *work = gsl_multifit_linear_alloc(CELLS, CELLS);
    gsl_multifit_wlinear(&x.matrix, &w.vector, &y.vector, &c.vector, &v.matrix, &residual, work);
    gsl_multifit_linear_free(work);

    for (int term = 0; term < TERM_COUNT; term++) {
        /* Satterthwaite's degrees of freedom, over the cells that the term is made of. */
        double variance = covariance[(term + 1) * (CELLS + 1)], spread = 0;
        for (int i = 0; i < CELLS; i++)
            if (i == 0 || i == term + 1 || term == TERM_INTERACTION)
                spread += pow(1 / weights[i] / variance, 2) / cells[i].freedom;
        terms[term] = (Shift){coefficients[term + 1], sqrt(variance), 1 / spread};
    }
}
