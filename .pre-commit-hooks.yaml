# Both hooks need `docent` on PATH. They review the whole branch, as the App will.
- id: docent
  name: docent review
  description: Check the docstring examples and annotations that this branch changed.
  entry: docent review
  language: system
  types_or: [python, pyi]
  pass_filenames: false
  require_serial: true
- id: docent-fix
  name: docent review --fix
  description: The same, applying the verified fixes.
  entry: docent review --fix
  language: system
  types_or: [python, pyi]
  pass_filenames: false
  require_serial: true
