// The seeded data that kernels read.

#ifndef LAYLINE_BENCHMARKS_KERNELS_DRIVER_INPUTS_H
#define LAYLINE_BENCHMARKS_KERNELS_DRIVER_INPUTS_H

#include "../Kernel.h"

/// Fills the arrays, which last as long as the process.
Input makeInput();

#endif // LAYLINE_BENCHMARKS_KERNELS_DRIVER_INPUTS_H
