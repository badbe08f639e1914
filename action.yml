name: truedoc
description: Warn where a change makes the repository's docs contradict its code
branding:
  icon: book-open
  color: green

inputs:
  since:
    description: >-
      The commit to compare with. By default the pull request's base, or what a push started from.
      `none` checks everything.
    default: ""
  args:
    description: More arguments for `truedoc check`, separated by spaces, such as `--no-context`
    default: ""
  fail:
    description: Whether findings fail the step
    default: "true"
  working-directory:
    description: Where the repository is checked out
    default: .
  token:
    description: Fetches the history that a shallow checkout lacks
    default: ${{ github.token }}

outputs:
  clean:
    description: Whether the check passed, as `true` or `false`
    value: ${{ steps.check.outputs.clean }}

runs:
  using: composite
  steps:
    - id: key
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh" key
    - id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/truedoc
        key: ${{ steps.key.outputs.key }}
    - if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh" build
    # Saved at once, since actions/cache saves nothing for a job that findings have failed.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/truedoc
        key: ${{ steps.key.outputs.key }}
    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_FAIL: ${{ inputs.fail }}
        INPUT_TOKEN: ${{ inputs.token }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh" check
