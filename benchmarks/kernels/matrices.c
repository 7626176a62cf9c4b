// Vectors, matrices, images and stencils.

#include "Kernel.h"

#ifdef KERNEL_scale_and_add
KERNEL void scaleAndAdd(float *Y, const float *X, float A, int N) {
  for (int I = 0; I < N; ++I)
    Y[I] += A * X[I];
}

RUN(12, 2000) {
  scaleAndAdd(In->Out, In->Floats, 0.5F, N);
  return 0;
}
#endif

#ifdef KERNEL_matrix_product
KERNEL void multiply(double *C, const double *A, const double *B, int N) {
  for (int I = 0; I < N; ++I)
    for (int J = 0; J < N; ++J) {
      double Sum = 0;
      for (int K = 0; K < N; ++K)
        Sum += A[I * N + K] * B[K * N + J];
      C[I * N + J] = Sum;
    }
}

RUN(4, 40) {
  multiply(In->Out, In->Doubles, In->Doubles + N * N, N);
  return 0;
}
#endif

#ifdef KERNEL_matrix_times_vector
KERNEL void apply(int *Y, const int *Matrix, const int *X, int N) {
  for (int I = 0; I < N; ++I) {
    int Sum = 0;
    for (int J = 0; J < N; ++J)
      Sum += Matrix[I * N + J] * X[J];
    Y[I] = Sum;
  }
}

RUN(6, 150) {
  apply(In->Out, In->Ints, In->Ints + N * N, N);
  return 0;
}
#endif

#ifdef KERNEL_transpose
KERNEL void transpose(float *Out, const float *Matrix, int N) {
  for (int I = 0; I < N; ++I)
    for (int J = 0; J < N; ++J)
      Out[J * N + I] = Matrix[I * N + J];
}

RUN(6, 100) {
  transpose(In->Out, In->Floats, N);
  return 0;
}
#endif

#ifdef KERNEL_heat_stencil
KERNEL void relax(double *Next, const double *Grid, int N) {
  for (int Y = 1; Y < N - 1; ++Y)
    for (int X = 1; X < N - 1; ++X) {
      int I = Y * N + X;
      Next[I] = 0.25 * (Grid[I - 1] + Grid[I + 1] + Grid[I - N] + Grid[I + N]);
    }
}

RUN(8, 100) {
  relax(In->Out, In->Doubles, N);
  return 0;
}
#endif

#ifdef KERNEL_blur_image
KERNEL void blur(uint8_t *Out, const uint8_t *Image, int N) {
  for (int Y = 0; Y < N; ++Y)
    for (int X = 0; X < N; ++X) {
      int Sum = 0, Count = 0;
      for (int Row = Y - 1; Row <= Y + 1; ++Row)
        for (int Column = X - 1; Column <= X + 1; ++Column)
          if (Row >= 0 && Row < N && Column >= 0 && Column < N) {
            Sum += Image[Row * N + Column];
            ++Count;
          }
      Out[Y * N + X] = Sum / Count;
    }
}

RUN(8, 80) {
  blur(In->Out, In->Bytes, N);
  return 0;
}
#endif

#ifdef KERNEL_convolve
KERNEL void convolve(float *Out, const float *Signal, size_t N,
                     const float *Taps, size_t Width) {
  for (size_t I = 0; I < N; ++I) {
    float Sum = 0;
    for (size_t J = 0; J < Width; ++J)
      Sum += Signal[I + J] * Taps[J];
    Out[I] = Sum;
  }
}

RUN(12, 2000) {
  convolve(In->Out, In->Floats, N, In->Floats + 3000, 7);
  return 0;
}
#endif
