# A project whose examples take over a minute.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - matplotlib-base
  - pandas
  - pytest
  - scikit-learn=1.6.1
