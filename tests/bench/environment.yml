# The project that the benchmark reviews, and the tools of its baselines.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - mypy=1.20.0
  - networkx=3.7
  - numpy
  - pytest
  - scipy
  - xdoctest=1.3.0
