# Where the file has one of these two keys already, add to its jobs.
post-commit:
  jobs:
    - name: truedoc
      run: "! command -v truedoc >/dev/null || truedoc hook post-commit"
pre-push:
  jobs:
    - script: truedoc.sh
      runner: sh
      use_stdin: true
