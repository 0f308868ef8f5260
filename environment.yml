name: sycl-litmus
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building and running cases
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - catch2=3.16
  - pocl-cpu=7.1
  - ocl-icd=2.3
  - opencl-headers=2025.06.13
  - clhpp=2.0.16
  - libvulkan-headers=1.4
  - libvulkan-loader=1.4
  # The generator and the harness
  - python=3.13
  - filelock=4.2
  - hypothesis=6.170
  - jinja2=3.1
  - packaging=26.3
  - psutil=7.2
  - pydantic=2.13
  - pytest=9.1
  - pytest-xdist=3.8
  - rich=15.0
  - tomlkit=0.15
  # Checking the project itself
  - actionlint=1.7
  - benchmark=1.9
  - clang-tools=22.1
  - hatchling=1.32
  - mypy=1.20
  - pip=26.2
  - ruff=0.16
  - selenium=4.51
  - shellcheck=0.11
  - types-psutil
