# Both hooks review the whole branch, as the App will. They use the docent on PATH, or else download it.
- id: docent
  name: docent review
  description: Check the docstring examples and annotations that this branch changed.
  entry: deploy/hooks/pre-commit.sh
  language: script
  types_or: [python, pyi, markdown, rst]
  pass_filenames: false
  require_serial: true
  verbose: true
- id: docent-fix
  name: docent review --fix
  description: The same, applying the verified fixes.
  entry: deploy/hooks/pre-commit.sh --fix
  language: script
  types_or: [python, pyi, markdown, rst]
  pass_filenames: false
  require_serial: true
  verbose: true
