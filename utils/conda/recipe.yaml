# rattler-build build --recipe utils/conda --channel conda-forge

package:
  name: layline
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - cmake -G Ninja -B conda-build $CMAKE_ARGS -DCMAKE_INSTALL_LIBDIR=lib
      -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_PREFIX_PATH=$PREFIX
      -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
    - cmake --build conda-build -j $CPU_COUNT
    - cmake --install conda-build

requirements:
  build:
    - clangxx 22.*
    - cmake >=4.4
    - ninja
  host:
    - clangdev 22.*
    - llvmdev 22.*
    - libxml2-devel
    - zlib
    - zstd
  run:
    - clangxx 22.*
    - compiler-rt 22.*
    - libclang-cpp 22.*
    - libgcc
    - libstdcxx
    - lld 22.*
  # Only LLVM's CMake files need these.
  ignore_run_exports:
    from_package:
      - libxml2-devel
      - zlib
      - zstd

tests:
  - files:
      source:
        - utils/demo.c
    script:
      - layline-cc -O2 utils/demo.c -o plain
      - layline-cc -O2 -flto utils/demo.c -o linked
      - ./plain
      - layline check plain linked
      - layline cost utils/demo.c -- -O2

about:
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
  summary: A plugin for LLVM that makes programs faster without a profile
