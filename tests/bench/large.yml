# A project whose examples take over a minute.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - mpmath=1.3.0
  - pytest
