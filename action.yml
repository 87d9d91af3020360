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
  capabilities:
    description: What this runner has, such as `GPU, DISTRIBUTED`. An example that `REQUIRES` anything else is skipped.
    default: ""
  report:
    description: >-
      For a repository whose App has `run_in` set to `actions`: a name for this job's report, unlike that of any other
      job in the run. The step then only runs the examples, and uploads the report for the App to review.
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
        DOCENT_CAPABILITIES: ${{ inputs.capabilities || env.DOCENT_CAPABILITIES }}
        DOCENT_GITHUB_TOKEN: ${{ inputs.token }}
        DOCENT_PACKAGES: ${{ inputs.packages }}
        INPUT_FAIL_UNCHECKED: ${{ inputs.fail-unchecked }}
        INPUT_PYTHON: ${{ inputs.python }}
        INPUT_REPORT: ${{ inputs.report }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_SUGGESTIONS: ${{ inputs.suggestions }}
    - if: steps.review.outputs.report != ''
      uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
      with:
        name: docent-report-${{ inputs.report }}
        path: ${{ steps.review.outputs.report }}
        overwrite: true
