name: docent
description: Run a pull request's docstring examples and type checker in a sandbox, and suggest verified fixes.
branding:
  icon: book-open
  color: blue

inputs:
  python:
    description: >-
      The interpreter that has the project's dependencies, or `auto` to have docent install them.
      By default the job's own environment, and else `auto`.
    default: ""
  packages:
    description: For `auto`, where packages come from. One of `pypi`, `conda-forge`, an index's address or a folder of wheels.
    default: pypi
  fail-unchecked:
    description: Fail the job when something could not be checked.
    default: "false"
  suggestions:
    description: Post verified fixes as review suggestions, where the token may.
    default: "true"
  sarif:
    description: A file to write the report to as SARIF.
    default: ""
  token:
    description: Reads the repository, and posts suggestions if it has `pull-requests` set to `write`.
    default: ${{ github.token }}

outputs:
  result:
    description: One of `passed`, `failed` and `not-checked`.
    value: ${{ steps.review.outputs.result }}

runs:
  using: composite
  steps:
    - id: review
      shell: bash
      run: '"$GITHUB_ACTION_PATH/deploy/hooks/action.sh"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        DOCENT_GITHUB_TOKEN: ${{ inputs.token }}
        DOCENT_PACKAGES: ${{ inputs.packages }}
        INPUT_FAIL_UNCHECKED: ${{ inputs.fail-unchecked }}
        INPUT_PYTHON: ${{ inputs.python }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_SUGGESTIONS: ${{ inputs.suggestions }}
